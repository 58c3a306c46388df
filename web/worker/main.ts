import { expose } from "comlink";
import { serveTasks } from "../app/index.ts";
import { portOf } from "./helpers.ts";
import * as service from "./service.ts";

expose(service);
// The same code also serves as a helper to another worker.
addEventListener("message", ({ data }) => data.helperPort && serveTasks(portOf(data.helperPort)));

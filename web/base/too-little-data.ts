/** The input is fine, but cannot support a fit or a forecast. The message is the reason, in plain words. */
export class TooLittleData extends Error {
  override name = "TooLittleData";
}

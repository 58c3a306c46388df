import type { VNode } from "preact";

export function ExampleNotice(): VNode {
  return (
    <p class="source example" data-simulated>
      <strong>Example.</strong> These students are simulated. Nothing here describes a real child.
    </p>
  );
}

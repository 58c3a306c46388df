// The one privacy policy, for whatever is meant to be shared: summaries, the district report and saved models.

/** Nothing that is shared describes fewer students. A user may raise it for summaries. */
export const SMALLEST_GROUP = 10;

/** Shared counts are given in bands this wide: 0 to 4, 5 to 9, and so on. */
export const COUNT_BAND = 5;

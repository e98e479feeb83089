placed.gotoAndStop(-2147483648);
trace(placed._currentframe);
placed.gotoAndStop(-1);
trace(placed._currentframe);
// A sprite counts the bytes of its own tags.
trace(placed.getBytesTotal() > 0);
trace(placed.getBytesTotal() < getBytesTotal());

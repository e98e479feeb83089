placed._lockroot = true;
_root._x = 40;
trace(placed.hitTest(25, 35, true));
// A mask is never hit by its shape.
createEmptyMovieClip("masked", 1).setMask(placed);
trace(placed.hitTest(25, 35, true));

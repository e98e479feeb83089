var a = attachMovie("Box", "a", 1);
var b = attachMovie("Box", "b", 2);
function depths() { trace(a.getDepth() + " " + b.getDepth() + " " + placed.getDepth()); }

// The timeline's depth 1 is -16383 to a script.
depths();
a.swapDepths(b);
depths();
// A number moves the clip to a free depth, or trades with whatever is there.
a.swapDepths(10);
depths();
b.swapDepths(10);
depths();
trace(getInstanceAtDepth(10)._name + " " + getInstanceAtDepth(2) + " " + getNextHighestDepth());

// Clips of different parents do not trade.
a.swapDepths(b.attachMovie("Box", "inner", 5));
depths();

// A script can remove the timeline's clip only once it has a depth of 0 or more.
placed.removeMovieClip();
trace(typeof placed);
placed.swapDepths(0);
placed.removeMovieClip();
trace(typeof placed);

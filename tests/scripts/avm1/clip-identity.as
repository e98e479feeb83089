// Clips are equal if their paths are.
var one = createEmptyMovieClip("twin", 1);
var two = createEmptyMovieClip("twin", 2);
trace(one == two);
trace(one == placed);
// A child hides the property of its name.
placed.createEmptyMovieClip("_x", 1);
trace(typeof placed._x);

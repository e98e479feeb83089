placed._xscale = 200;
placed._alpha = 50;
placed.note = "mine";
placed.gotoAndStop(3);
placed.createEmptyMovieClip("child", 7);

// A copy keeps the placement, starts at frame 1, and has no variables or scripted children.
var copy = placed.duplicateMovieClip("copy", 5);
trace(copy + " " + copy.getDepth());
trace(copy._x + " " + copy._y + " " + copy._width + " " + copy._alpha);
trace(copy._currentframe + " " + copy.note + " " + copy.child);

// The third argument sets properties, and a taken depth loses its clip.
var second = placed.duplicateMovieClip("second", 5, {_x: 60, note: "given"});
trace(second._x + " " + second.note + " " + getInstanceAtDepth(5)._name);

// A drawing is copied.
var drawn = createEmptyMovieClip("drawn", 8);
drawn.beginFill(0);
drawn.lineTo(30, 0);
drawn.lineTo(30, 15);
drawn.endFill();
var twin = drawn.duplicateMovieClip("twin", 9);
trace(twin._width + " " + twin._height);

// The main timeline has no parent to hold a copy.
trace(_root.duplicateMovieClip("never", 20));

function Base(n) { this.n = n; }
Base.prototype.twice = function () { return this.n * 2; };
function Derived() { super(4); }
Derived.prototype = new Base(0);
var d = new Derived(), list = [3, "1", d.twice(), null], text = "";
d.addProperty("p", function () { return arguments.length; }, function (v) { this.n = v; });
d.watch("n", function (name, before, after) { return after + 1; });
for (var key in d) { text += key + typeof d[key]; }
list.sort(function (a, b) { return a - b; });
list.splice(1, 1, text.substr(2, 3), text.split("n"), text.charCodeAt(1) >>> 2);
try { if (d instanceof Base) { throw list.join(); } } catch (error) { d.p = error.length; } finally { delete d.n; }
with (clip) { _x = random(9) % 4; gotoAndStop("end"); }
tellTarget ("/clip") { _rotation = 30; }
clip.duplicateMovieClip("twin", 5).onEnterFrame = function () { this.removeMovieClip(); };
attachMovie("Clip", "made", 6, { _alpha: 50 }).setMask(clip);
switch (parseInt("0x1f") | 1) { case 31: field.text = eval("clip._x"); break; default: stop(); }
setInterval(function () { trace(getTimer()); }, 1);

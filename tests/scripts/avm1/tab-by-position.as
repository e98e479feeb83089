// ticks: 3
// Without tabIndex, Tab goes in reading order, whatever the depths, and then round again.
function button(name, depth, x, y) {
    var clip = attachMovie("Box", name, depth, {_x: x, _y: y});
    clip.onRelease = function () { trace("pressed " + this._name); };
    clip.onSetFocus = function () { trace(this._name); };
    return clip;
}
button("below", 1, 0, 80);
button("right", 2, 50, 0);
button("left", 3, 0, 0);
button("disabled", 4, 0, 40).tabEnabled = false;
button("hidden", 5, 0, 60)._visible = false;

// ticks: 3
// Once any object has a tabIndex, only those with one are visited. Shift goes backwards.
function field(name, depth, index) {
    createTextField(name, depth, 0, depth * 20, 80, 18);
    _root[name].type = "input";
    _root[name].tabIndex = index;
}
field("third", 1, 30);
field("skipped", 2, undefined);
field("first", 3, 5);
field("second", 4, 7);
Selection.addListener({onSetFocus: function (from, to) { trace(from._name + " to " + to._name); }});

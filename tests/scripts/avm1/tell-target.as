placed.attachMovie("Box", "inner", 1);

// Variables, properties and gotos all go to the target.
tellTarget ("placed") {
    note = "told";
    trace(_x);
    gotoAndStop(2);
}
trace(placed.note + " " + note);
trace(placed._currentframe + " " + _currentframe);

// A path may have slashes or dots, and may climb.
tellTarget ("/placed/inner") {
    gotoAndStop("end");
    trace(_target);
}
trace(placed.inner._currentframe);
tellTarget ("placed.inner") { trace(_name); }
tellTarget ("placed/inner/..") { trace(_name); }

// Afterwards the script is back on its own timeline.
trace(_target);

// ticks: 4
var listener = {};
listener.onKeyDown = function () {
    trace("down " + Key.getCode() + " " + Key.getAscii() + " shift " + Key.isDown(Key.SHIFT));
};
listener.onKeyUp = function () {
    trace("up " + Key.getCode() + " held " + Key.isDown(Key.getCode()));
    if (Key.getCode() == Key.LEFT) {
        trace("removed " + Key.removeListener(listener));
    }
};
// A listener that is added twice hears once.
Key.addListener(listener);
Key.addListener(listener);

var listener = {};
listener.onFullScreen = function(isFull) { trace("full " + isFull); };
Stage.addListener(listener);
trace(Stage.displayState);
Stage.displayState = "FULLSCREEN";
trace(Stage.displayState);
Stage.displayState = "nonsense";
trace(Stage.displayState);

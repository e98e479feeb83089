// The game's UI. It tells the game through ExternalInterface.call, and offers it the callbacks at the end.

var bridge = flash.external.ExternalInterface;
var settings = {volume: 7, language: "en", pilot: "Ada"};
var NEXT_LANGUAGE = {en: "ru", ru: "ar", ar: "en"};

// The game sets the pixel ratio so that the stage is 720 high, and as wide as the screen makes it.
Stage.scaleMode = "noScale";
Stage.align = "TL";
_focusrect = false;

function cover(screen) {
    screen.shade._width = Stage.width;
    screen.shade._height = Stage.height;
    screen.body._x = Math.round(Stage.width / 2);
    screen.body._y = Math.round(Stage.height / 2);
}

function onResize() {
    hud.shield._x = Stage.width / 2;
    hud.shield._y = Stage.height / 2;
    hud.status._x = 24;
    hud.status._y = 24;
    hud.score._x = Stage.width - 254;
    hud.score._y = 24;
    hud.map._x = Stage.width - 224;
    hud.map._y = Stage.height - 224;
    hud.toast._x = Math.round(Stage.width / 2);
    hud.toast._y = 130;
    cover(menu);
    cover(_root.dialog);
}

// Keeps the pointer from what lies behind, the game included.
function block(shade) {
    shade.onPress = function () {};
    shade.useHandCursor = false;
    shade.tabEnabled = false;
}

function showMenu() {
    menu._visible = true;
    hud._visible = false;
    var best = bridge.call("bestScore");
    menu.body.best.text = best > 0 ? "* " + best + " *" : "";
}

function showHud() {
    menu._visible = false;
    hud._visible = true;
    hud.status.pilot.text = settings.pilot;
}

function setHull(share) {
    hud.status.bar.fill._xscale = 100 * Math.max(0, Math.min(1, share));
    hud.shield._alpha = hud.status.bar.fill._xscale;
}

function toast(message) {
    hud.toast.message.text = message;
    hud.toast.gotoAndPlay("show");
}

function changeVolume(step) {
    settings.volume = Math.max(0, Math.min(10, settings.volume + step));
    _root.dialog.body.level.fill._xscale = 10 * settings.volume;
    bridge.call("setVolume", settings.volume / 10);
}

function openSettings() {
    var dialog = _root.attachMovie("Dialog", "dialog", 1);
    menu.body._visible = false;
    block(dialog.shade);
    cover(dialog);
    changeVolume(0);
    dialog.body.less.onRelease = function () { changeVolume(-1); };
    dialog.body.more.onRelease = function () { changeVolume(1); };
    dialog.body.language.onRelease = function () {
        settings.language = NEXT_LANGUAGE[settings.language];
        bridge.call("setLanguage", settings.language);
    };
    dialog.body.back.onRelease = closeSettings;
    bridge.call("opened", dialog);
}

function closeSettings() {
    _root.dialog.removeMovieClip();
    menu.body._visible = true;
    bridge.call("closed", settings);
}

menu.body.start.onRelease = function () {
    showHud();
    bridge.call("play");
};
menu.body.options.onRelease = openSettings;
menu.body.quit.onRelease = function () { getURL("FSCommand:quit", ""); };
block(menu.shade);

Stage.addListener(this);
onResize();
showMenu();

bridge.addCallback("showMenu", this, showMenu);
bridge.addCallback("showHud", this, showHud);
bridge.addCallback("setHull", this, setHull);
bridge.addCallback("toast", this, toast);

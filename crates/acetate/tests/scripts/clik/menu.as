// A menu in the manner of Scaleform's CLIK.
_global.gfxExtensions = true;
Selection.disableFocusKeys = true;
_focusrect = false;
var bridge = flash.external.ExternalInterface;

// The delegate forgets a question as soon as the call returns, so the game must answer before then.
var questions = {};
var nextQuestion = 0;
function ask(name, args, method) {
    var id = nextQuestion++;
    questions[id] = method;
    bridge.call.apply(null, [name, id].concat(args));
    delete questions[id];
}
bridge.addCallback("respond", this, function (id) { questions[id].apply(this, arguments.slice(1)); });

var entries = [];
var scroll = 0;
function fill() {
    for (var i = 0; i < 3; i++) {
        list["row" + i].label.text = entries[scroll + i].name;
    }
}

function layOut() {
    var visible = Stage.visibleRect;
    title._x = visible.x + Stage.safeRect.x;
    title._y = visible.y + Stage.safeRect.y;
    list._x = visible.x + visible.width - Stage.safeRect.x - list._width;
}

function choose(row, controller) {
    ask("Choose", [entries[scroll + row.index], controller], null);
}

for (var i = 0; i < 3; i++) {
    list["row" + i].index = i;
    list["row" + i].onRelease = function (controller) { choose(this, controller); };
}

Mouse.addListener({onMouseWheel: function (delta) {
    for (var it = Mouse.getTopMostEntity(); it; it = it._parent) {
        if (it == list) {
            scroll = Math.max(0, Math.min(entries.length - 3, scroll - delta));
            fill();
        }
    }
}});

var PAD_A = 96;
Key.addListener({onKeyDown: function (controller) {
    var code = Key.getCode(controller);
    if (code == PAD_A) {
        choose(eval(Selection.getFocus(controller)), controller);
        return;
    }
    var next = Selection.findFocus(code == Key.UP ? "up" : "down", list, true, null, false, controller);
    var mask = Selection.getControllerMaskByFocusGroup(Selection.getControllerFocusGroup(controller));
    for (var pad = 0; pad < System.capabilities.numControllers; pad++) {
        if ((mask >> pad) & 1) {
            Selection.setFocus(next, pad);
        }
    }
}});

title.textAutoSize = "shrink";
title.text = "$Journal";
ask("RequestQuests", [], function (quests) {
    entries = quests;
    fill();
});
layOut();
for (var pad = 0; pad < System.capabilities.numControllers; pad++) {
    Selection.setFocus(list.row0, pad);
}

var geom = flash.geom, filters = flash.filters;
var values = [undefined, null, NaN, Infinity, -Infinity, 0, 1, 2, 3, 10, -1, 0.5, 255, 65536, 2147483647, -2147483648,
    1e300, true, "", "a", "linear", "Clip", "<a b='c'>d&amp;</a>", [0, 255], [], { x: 1, y: 2, width: 3, height: 4 }];
var objects = [_root, clip, button, field, createEmptyMovieClip("canvas", 9), [3, 1, 2], new String("one two"),
    new Number(5), new Date(0), new XML("<a><b c='d'/>e</a>"), new Sound(clip), new Color(clip), new TextFormat(),
    new TextField.StyleSheet(), new LoadVars(), new MovieClipLoader(), new geom.Point(1, 2), new geom.Matrix(),
    new geom.Rectangle(0, 0, 5, 5), new geom.ColorTransform(), clip.transform, new flash.display.BitmapData(8, 8),
    new flash.display.BitmapData(3, 5, false), new filters.BlurFilter(), new filters.BevelFilter(),
    new filters.GradientGlowFilter(), new filters.ConvolutionFilter(), new filters.ColorMatrixFilter(),
    Math, Stage, Selection, Key, Object, String, _global];

function any(n) {
    return n < 150 ? values[n % values.length] : objects[n % objects.length];
}

// Calls or sets any member of any object, with any values.
function poke(which, high, low, count, a, b, c, d) {
    var object = objects[which % objects.length], names = [];
    ASSetPropFlags(object, null, 0, 1);
    ASSetPropFlags(object.__proto__, null, 0, 1);
    for (var key in object) { names.push(key); }
    var name = names[(high * 256 + low) % names.length];
    var args = [any(a), any(b), any(c), any(d), any(a ^ b), any(c ^ d), any(a ^ d), any(b ^ c)];
    if (typeof object[name] == "function") {
        objects.push(object[name].apply(object, args.slice(0, count % 9)));
    } else {
        object[name] = args[0];
        clip.filters = [object];
    }
}

var BitmapData = flash.display.BitmapData;
var Rectangle = flash.geom.Rectangle;
var Point = flash.geom.Point;
function row(bitmap, y) {
    var colors = [];
    for (var x = 0; x < bitmap.width; x++) { colors.push(bitmap.getPixel(x, y).toString(16)); }
    trace(colors.join(" "));
}

var bitmap = new BitmapData(4, 2, false, 0x000011);
trace(bitmap.rectangle + " " + bitmap.transparent);
// An opaque bitmap ignores alpha, and getPixel32 is signed: 0xff000011 is -16777199.
trace(bitmap.getPixel32(0, 0) + " " + bitmap.getPixel(9, 9));

// A rectangle is clipped to the bitmap.
bitmap.fillRect(new Rectangle(2, -5, 10, 6), 0x22);
bitmap.setPixel(1, 0, 0x33);
row(bitmap, 0);
row(bitmap, 1);

// Scrolling leaves the uncovered pixels as they were, and a clone is apart from its original.
var scrolled = bitmap.clone();
scrolled.scroll(1, 0);
row(scrolled, 0);
row(bitmap, 0);

// A flood reaches through sides, and stops at other colours.
bitmap.floodFill(3, 1, 0x44);
row(bitmap, 0);
trace(bitmap.getColorBoundsRect(0xffffffff, 0xff000022, true));

bitmap.copyPixels(scrolled, new Rectangle(2, 0, 2, 1), new Point(0, 1));
row(bitmap, 1);

// Blue to red; then 0x44 / 2 + 1 = 0x23 in blue.
bitmap.copyChannel(bitmap, new Rectangle(0, 0, 1, 1), new Point(0, 0), 4, 1);
bitmap.colorTransform(new Rectangle(0, 0, 1, 1), new flash.geom.ColorTransform(1, 1, 0.5, 1, 0, 0, 1, 0));
row(bitmap, 0);

// Two pixels of this row are above 0x11.
trace(scrolled.threshold(scrolled, new Rectangle(0, 0, 4, 1), new Point(0, 0), ">", 0x11, 0xff0000ff, 0xff, false));
row(scrolled, 0);

// draw leaves out the clip's own position.
var canvas = new BitmapData(4, 1, false, 0);
canvas.draw(placed, new flash.geom.Matrix(1, 0, 0, 1, 2, 0));
row(canvas, 0);

// Colours are stored premultiplied, so a transparent pixel forgets its own.
var clear = new BitmapData(1, 1, true, 0x00ffffff);
trace(clear.getPixel32(0, 0));
clear.dispose();
trace(clear.width);

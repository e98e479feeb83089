var clear = new flash.display.BitmapData(2, 2, true, 0);
var corner = {x: 0, y: 0};
trace(clear.hitTest(corner, 0, corner));
trace(clear.hitTest(corner, 0, clear.rectangle));
// White at half alpha is stored as 0x80808080.
var half = new flash.display.BitmapData(2, 2, true, 0x80ffffff);
trace(clear.threshold(half, half.rectangle, corner, "==", 0x80, 0, 0xff));

// With a negative size, the box lies to the left of where it is put.
createTextField("field", 1, 50, 10, -20, 10);
trace(field._x + " " + field._width);
trace(getBounds(this).xMax);
// Flash gives up at a value without quotes.
field.html = true;
field.htmlText = "kept<font size=20>lost</font>";
trace(field.text);
field.thickness = 500;
trace(field.thickness);
var format = new TextFormat();
trace(format.display);
format.leftMargin = -5;
trace(format.leftMargin);
var ten = "0123456789";
format.font = ten + ten + ten + ten + ten + ten + ten;
trace(format.font.length);

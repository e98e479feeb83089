createTextField("field", 1, 0, 0, 100, 40);
field.text = "abcdef";
var plain = field.getTextFormat();
trace(plain.font + " " + plain.size + " " + plain.color + " " + plain.bold + " " + plain.align);

// A new format's properties are null, which means "leave as it is".
var loud = new TextFormat();
trace(loud.size + " " + loud.bold);
loud.bold = true;
loud.color = 0xff0000;
field.setTextFormat(2, 4, loud);
for (var i = 1; i < 5; i++) {
    trace(i + " " + field.getTextFormat(i).bold + " " + field.getTextFormat(i).color);
}

// Over a range, what varies is null.
var mixed = field.getTextFormat(0, 6);
trace(mixed.bold + " " + mixed.color + " " + mixed.size);

// The format for new text leaves the old text alone.
field.setNewTextFormat(new TextFormat("Arial", 20));
trace(field.getTextFormat(0).size);
field.text = "new";
trace(field.getTextFormat().font + " " + field.getTextFormat().size);

field.html = true;
field.htmlText = "<i>a</i><font color='#0000FF' size='9'>b</font>";
trace(field.text + " " + field.getTextFormat(0).italic + " " + field.getTextFormat(1).italic);
trace(field.getTextFormat(1).color + " " + field.getTextFormat(1).size);

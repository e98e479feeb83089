createTextField("field", 1, 0, 0, 100, 100);
field.html = true;
field.multiline = field.wordWrap = true;
field.htmlText = "<img src='Box' id='picture'>text";
trace(typeof field.picture);
trace(field.picture._totalframes);

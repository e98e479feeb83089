createTextField("field", 1, 0, 0, 100, 20);
field.type = "input";
field.text = "abc";
field.onSetFocus = function() { trace(Selection.getBeginIndex()); };
Selection.setFocus(field);
trace(Selection.getEndIndex());

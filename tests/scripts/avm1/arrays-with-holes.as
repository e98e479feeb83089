var list = [];
list[2] = "last";
list.reverse();
trace(list.hasOwnProperty("2") + " " + list[0]);
list["4294967300"] = 1;
trace(list.length);

// version: 6
this["Ärger"] = 1;
trace(this["äRGER"]);
// Flash's tables are older than this pair of letters.
this["Ⱥ"] = 2;
trace(this["ⱥ"]);

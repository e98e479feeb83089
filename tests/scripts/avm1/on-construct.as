MovieClip.prototype.onConstruct = function() { trace("constructed " + this._name); };
attachMovie("Box", "made", 1);

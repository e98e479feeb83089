// version: 5
trace(typeof TextField.prototype);
trace(typeof placed);

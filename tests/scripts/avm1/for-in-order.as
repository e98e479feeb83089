function Thing() {}
Thing.prototype.inherited = 1;
var thing = new Thing();
thing.first = 1;
thing.second = 2;
for (var key in thing) trace(key);

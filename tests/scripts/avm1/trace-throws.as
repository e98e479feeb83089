var awkward = {};
awkward.toString = function() { throw "no"; };
try { trace(awkward); } catch (error) { trace(error); }

// ticks: 2
var receiver = new LocalConnection();
var sender = new LocalConnection();
var sent = {n: 1};
receiver.greet = function(text, record) { trace(text + " " + record.n); };
sender.onStatus = function(info) { trace(info.level); };
trace(receiver.connect("Line"));
// A name has one listener, in any letter case, and a listener has one name.
trace(sender.connect("line"));
trace(receiver.connect("other"));
trace(sender.send("LINE", "greet", "hello", sent));
trace(sender.send("line", "close"));
trace(sender.send("nobody", "greet"));
// The receiver gets a copy, after this script has ended.
sent.n = 2;

// ticks: 4
placed.onData = function () {
    trace(this.name + "|" + this.sum + "|" + this.empty + "|" + this.word);
    // Every value is a string.
    trace(this.count + 1);
    loadVars();
};
placed.loadVariables("variables.txt");
// Nothing arrives while the script that asked is running.
trace(placed.name);

function loadVars() {
    var found = new LoadVars();
    found.onLoad = function (success) { trace(success + " " + this.loaded + " " + this.name); };
    found.load("variables.txt");
    var absent = new LoadVars();
    absent.onLoad = function (success) { trace(success + " " + this.name); };
    absent.load("absent.txt");
}

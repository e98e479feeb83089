// ticks: 6
import flash.Lib;
import flash.events.TimerEvent;
import flash.utils.Timer;

/** Timers follow the movie's clock, on which a tick takes 100 ms. **/
class Timers {
	static function main() {
		var timer = new Timer(120, 2);
		timer.addEventListener(TimerEvent.TIMER, _ -> trace("timer " + timer.currentCount));
		timer.addEventListener(TimerEvent.TIMER_COMPLETE, _ -> trace("complete " + timer.running));
		timer.start();
		var never = untyped __global__["flash.utils.setTimeout"](() -> trace("never"), 50);
		untyped __global__["flash.utils.clearTimeout"](never);
		untyped __global__["flash.utils.setTimeout"]((word:String) -> trace(word), 180, "between");
	}
}

import flash.Lib;
import flash.display.MovieClip;
import flash.display.Sprite;
import flash.events.Event;
import flash.external.ExternalInterface;

/** The two loads of `src/sprites.rs`, which starts one of them. **/
class Sprites {
	static function main() {
		ExternalInterface.addCallback("move", move);
		ExternalInterface.addCallback("churn", churn);
	}

	/** Bounces some sprites around the stage. **/
	static function move(count:Int) {
		var balls = flash.Vector.ofArray([for (_ in 0...count) new Ball()]);
		for (ball in balls) {
			Lib.current.addChild(ball);
		}
		Lib.current.addEventListener(Event.ENTER_FRAME, _ -> for (ball in balls) ball.step());
	}

	/** Replaces some clips on every frame. Each has a listener, a drawing and a child. **/
	static function churn(count:Int) {
		Lib.current.addEventListener(Event.ENTER_FRAME, _ -> {
			Lib.current.removeChildren();
			for (_ in 0...count) {
				var clip = new MovieClip();
				clip.addChild(new Ball());
				clip.addEventListener(Event.ADDED_TO_STAGE, _ -> clip.alpha = 0.5);
				Lib.current.addChild(clip);
			}
		});
	}
}

class Ball extends Sprite {
	static inline var SIDE = 100;

	var speedX = Math.random() - 0.5;
	var speedY = Math.random() - 0.5;

	public function new() {
		super();
		graphics.beginFill(Std.random(0x1000000));
		graphics.drawCircle(0, 0, 0.75);
		x = Math.random() * SIDE;
		y = Math.random() * SIDE;
	}

	public function step() {
		x += speedX;
		y += speedY;
		if (x < 0 || x > SIDE) speedX = -speedX;
		if (y < 0 || y > SIDE) speedY = -speedY;
	}
}

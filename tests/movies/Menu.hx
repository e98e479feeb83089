import flash.Lib;
import flash.display.Sprite;
import flash.events.MouseEvent;
import flash.external.ExternalInterface;
import flash.text.TextField;

/** A column of choices, which the game fills and hears from. **/
class Menu {
	static function main() {
		var menu = new Sprite();
		menu.name = "menu";
		Lib.current.addChild(menu);
		ExternalInterface.addCallback("addChoice", (name:String) -> {
			var choice = newChoice(name);
			choice.y = 30 * menu.numChildren;
			menu.addChild(choice);
		});
		menu.addEventListener(MouseEvent.CLICK, (event:MouseEvent) -> ExternalInterface.call("chosen", event.target.name));
	}

	static function newChoice(name:String):Sprite {
		var label = new TextField();
		label.name = "label";
		label.text = name;
		label.height = 20;
		var choice = new Sprite();
		choice.name = name;
		choice.buttonMode = true;
		choice.mouseChildren = false;
		choice.graphics.beginFill(0x0000ff);
		choice.graphics.drawRect(0, 0, 100, 20);
		choice.addChild(label);
		return choice;
	}
}

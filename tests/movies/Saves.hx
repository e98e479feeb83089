import flash.net.SharedObject;
import flash.utils.ByteArray;

/** Traces what the last run has saved, and then saves again without a flush. **/
class Saves {
	static function main() {
		var data:Dynamic = SharedObject.getLocal("game").data;
		trace(data.level);
		if (data.party != null) {
			trace(data.party[0].name + " " + (data.party[0] == data.party[1]));
		}
		if (data.map != null) {
			trace(data.map.readUTF());
		}
		var hero = {name: "level"};
		var map = new ByteArray();
		map.writeUTF("caves");
		data.level = data.level == null ? 1 : data.level + 1;
		data.party = [hero, hero];
		data.map = map;
	}
}

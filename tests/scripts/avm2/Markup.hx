import flash.errors.Error;
import flash.xml.XML;

@:keep class Lamp extends flash.events.EventDispatcher {
	public var watts:Int;

	public function dim(level:Float):Bool return true;
}

/** E4X, and the description of a class that is made with it. **/
class Markup {
	static function main() {
		var shop = new XML("<shop xmlns:p='urn:p'><item id='1'>a &amp; b</item><box><item id='2'/></box><p:tag/></shop>");
		trace(shop.child("item").length() + " " + shop.descendants("item").length());
		trace(shop.descendants("item").attribute("id").toString());
		trace(shop.child("item").toString());
		trace(shop.children()[2].name());
		trace(shop.descendants("item")[1].parent().localName());

		var copy = shop.child("box")[0].copy();
		copy.appendChild(new XML("<lid><![CDATA[<]]></lid>"));
		copy.setName("crate");
		trace(copy.children().length() + " " + shop.child("box").children().length());
		trace(new XML("<a><b c='&lt;'>d</b><e/></a>").toXMLString());
		try new XML("<a><b></a>") catch (error:Error) trace(error.errorID);

		var type:XML = untyped __global__["flash.utils.describeType"](new Lamp());
		trace(type.attribute("name").toString() + " extends " + type.attribute("base").toString());
		trace(type.child("variable").toXMLString());
		trace(type.child("implementsInterface").attribute("type").toString());
		trace(untyped __global__["flash.utils.getQualifiedClassName"](new flash.Vector<Int>()));
	}
}

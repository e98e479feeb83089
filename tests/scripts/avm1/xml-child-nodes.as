var xml = new XML("<a/>");
xml.childNodes.push("stray");
xml.appendChild(xml.createElement("b"));
trace(xml.childNodes);

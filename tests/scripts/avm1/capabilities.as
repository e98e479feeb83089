trace(System.capabilities.serverString.substr(0, 9));
trace(System.security.allowDomain("example.com"));
trace(typeof System.Product);
trace(flash.external.ExternalInterface._escapeXML("<a>"));
trace(flash.external.ExternalInterface._toXML(3));

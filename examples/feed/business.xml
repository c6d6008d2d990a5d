<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Fictional business news</title>
    <link>https://news.example/</link>
    <description>Every story here is made up.</description>
    <item>
      <title>Ardwick Tools buys a foundry</title>
      <link>https://news.example/ardwick-foundry</link>
      <guid isPermaLink="false">1041</guid>
      <pubDate>Mon, 21 Apr 2025 06:00:00 EDT</pubDate>
      <category>Deals</category>
      <category>Manufacturing</category>
      <description>The toolmaker expands.</description>
      <content:encoded><![CDATA[<p>Ardwick Tools has bought a foundry from <b>Kestwick Marine</b>.</p>]]></content:encoded>
    </item>
  </channel>
</rss>

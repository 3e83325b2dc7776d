<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="ja">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">ノート</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>ネコ</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <text>{{生物分類表
|名称 = 箱の中の文である。
}}
[[ファイル:Cat.jpg|thumb|写真の[[説明]]である。]]
'''ネコ'''（{{IPA|neko}}）は[[哺乳類|動物]]である&lt;ref&gt;出典の文である。&lt;/ref&gt;。{{Sfn|見本|2020}}英語では{{lang|en|cat}}&amp;amp;kittenという。
体重は{{convert|4|kg}}ほどである。面積は&lt;math&gt;x^2&lt;/math&gt;である。

== 見出しである。 ==
{| class="wikitable"
|-
| 表の中の文である。
|}
鳴き声は、たとえば
* 箇条書きの文である。
のように書く。[https://example.org/ 夜]に活動する。&lt;!-- 注釈の文である。 --&gt;
[[Category:動物]]</text>
    </revision>
  </page>
  <page>
    <title>猫</title>
    <ns>0</ns>
    <id>2</id>
    <redirect title="ネコ" />
    <revision>
      <id>2</id>
      <text>#転送 [[ネコ]]
転送の文である。</text>
    </revision>
  </page>
  <page>
    <title>ノート:ネコ</title>
    <ns>1</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <text>議論の文である。</text>
    </revision>
  </page>
  <page>
    <title>イヌ</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <text>イヌは走る。</text>
    </revision>
  </page>
</mediawiki>

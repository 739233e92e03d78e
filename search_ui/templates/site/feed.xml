<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ identify("search:" ~ query) }}</id>
  <title>{{ title }} · Facetwire</title>
  <updated>{{ updated }}</updated>
  <author><name>Facetwire</name></author>
  <link rel="self" href="{{ links.to(search, '/feed.atom') }}"/>
  <link rel="alternate" type="text/html" href="{{ links.to(search) }}"/>
  {% for hit in entries %}
  <entry>
    <id>{{ identify(hit.article_id) }}</id>
    <title>{{ hit.marked_title }}</title>
    {% if hit.date %}
    <published>{{ moment(hit.date) }}</published>
    {% endif %}
    <updated>{{ moment(hit.date) if hit.date else updated }}</updated>
    {% for author in hit.authors %}
    <author><name>{{ author }}</name></author>
    {% endfor %}
    <link rel="alternate" type="text/html" href="{{ links.article(hit) }}"/>
    {% if hit.url %}
    <link rel="via" href="{{ hit.url }}"/>
    {% endif %}
    <summary>{{ hit.marked_snippet }}</summary>
  </entry>
  {% endfor %}
</feed>

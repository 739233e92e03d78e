"""Small dumps in MediaWiki's export format."""

import re
from xml.sax.saxutils import escape, quoteattr

SMALL_WIKI = {
    "Jacques Chirac": """{{Short description|French politician}}
        '''Chirac''' was [[President of France|president]] of [[france]] and mayor of [[Paris]].
        He met [[Hillary Clinton]]. [[Paris#History|Its past]] [[Jacques Chirac]] [[No such page]]
        <!-- [[Turkey]] --> [[File:Chirac.jpg|thumb|At the [[G8]]]] [[fr:Jacques Chirac]]
        [[Category:Presidents of France|Chirac]] [[Category:1932 births]]""",
    "President of France": "[[France]] [[Jacques Chirac|Le Bulldozer]] [[Paris|the capital]]",
    "France": "[[Paris]] [[Jacques Chirac|Le Bulldozer]] [[Global warming]] [[G8]]",
    "Paris": "[[France]] [[Jacques Chirac|Monsieur le Maire]] [[Mercury]]",
    "G8": "[[France]] [[Hillary Rodham Clinton]] [[Paris]]",
    "Hillary Rodham Clinton": "[[G8]] [[France]]",
    "Hillary Clinton": "#REDIRECT [[Hillary Rodham Clinton]]",
    "Hillary R. Clinton": "#REDIRECT [[Hillary Clinton]]",
    "Chelsea Clinton": "#REDIRECT [[Hillary Rodham Clinton#Family]]",
    "Ouroboros": "#REDIRECT [[Ouroboros]]",
    "Global warming": "[[Turkey (bird)|turkeys]] [[apple]]s [[apple]] [[Apple Inc.|Apple]]",
    "Mercury": "[[Mercury (planet)]] [[Mercury (element)]] {{disambiguation}}",
    "Mercury (planet)": "[[Solar System]] [[Venus]]",
    "Mercury (element)": "[[Thermometer]] [[Minamata]]",
    "Solar System": "[[Mercury (planet)|Mercury]] [[Venus]]",
    "Venus": "[[Solar System]]",
    "Thermometer": "[[Mercury (element)|Mercury]]",
    "Minamata": "[[Apple Inc.|Apple]] [[Apple Inc.|Apple]]",
    "Turkey": "[[Ankara]] [[France]]",
    "Ankara": "[[Turkey]] [[Turkey (bird)|turkey]] [[Turkey (bird)|turkey]]",
    "Turkey (bird)": "[[Category:Birds]]",
    "Apple": "[[Category:Fruit]]",
    "Apple Inc.": "[[Category:Computer companies]]",
    "New York": "",
    "New York Stock Exchange": "[[New York]]",
    "March": "",
    "Talk:Paris": "[[Venus]]",
}


def dump(pages):
    parts = [
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n'
        "<siteinfo><dbname>testwiki</dbname><namespaces>"
        '<namespace key="0" case="first-letter" />'
        '<namespace key="14" case="first-letter">Kategorie</namespace>'
        "</namespaces></siteinfo>\n"
    ]
    for title, text in pages.items():
        target = re.match(r"#REDIRECT \[\[([^]#]+)", text)
        redirect = f"<redirect title={quoteattr(target[1])} />" if target else ""
        parts.append(
            f"<page><title>{escape(title)}</title><ns>{int(title.startswith('Talk:'))}</ns>"
            f'{redirect}<revision><text xml:space="preserve">{escape(text)}</text></revision>'
            "</page>\n"
        )
    return "".join([*parts, "</mediawiki>\n"]).encode()

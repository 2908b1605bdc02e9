"""Writes one fight, a list of (speaker, text), in every container."""

import json
from email.message import EmailMessage
from html import escape

QUOTE = "Strike: 1d20+3 23 [1d20=20]"
SIGNATURE = "Best roll: 1d20=20"


def _each(template, before="", after="", text_of=lambda text: text):
    def write(fight):
        entries = (
            template.format(n=n, m=f"{n:02}", who=who, text=text_of(text), ms=1457298000000 + n * 60_000)
            for n, (who, text) in enumerate(fight)
        )
        return before + "".join(entries) + after

    return write


def _page(template, before="", after=""):
    template = template.replace("QUOTE", QUOTE).replace("SIGNATURE", SIGNATURE)
    return _each(template, f"<!DOCTYPE html><html><body>{before}", f"{after}</body></html>", escape)


def _json(fight):
    messages = [
        {"timestamp": f"2016-03-06T21:{n:02}:00+00:00", "author": {"id": who, "name": who}, "content": text}
        for n, (who, text) in enumerate(fight)
    ]
    return json.dumps({"messages": messages})


def _archive(fight):
    message = EmailMessage()
    message["From"] = "saved@example.org"
    message.add_related(FORUMS["phpbb"](fight), subtype="html", cte="quoted-printable")
    message.set_boundary("part")
    return message.as_string()


CHATS = {
    "aol": _each("{who}:\t{text}\r"),
    "aim": _each("{who} (9:{m}:07 PM): {text}\n"),
    "pidgin": _each("(21:{m}:07) {who}: {text}\n", "Conversation with inn at 2016-03-06 21:00:00 on me (aim)\n"),
    "irc": _each("21:{m} <{who}> {text}\n"),
    "aim html": _page("<B><FONT>{who}<!-- (9:{m}:07 PM)--></B></FONT><FONT>:</FONT> <I>{text}</FONT><BR>\n"),
    "pidgin html": _page("<span><span>(09:{m}:05 PM)</span> <b>{who}:</b></span> {text}<br/>\n"),
    "adium": _each(
        '<message sender="{who}" time="2016-03-06T21:{m}:00-04:00"><div>{text}\x02</div></message>\n',
        '<?xml version="1.0"?>\n<chat account="me"><event type="windowOpened"/>',
        text_of=escape,
    ),
    "rtf": _each("{{\\b {who}:}}\\tab {text}\\par\n", "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}", "}"),
    "discord paste": _each("{who} — 03/06/2016 9:{m} PM\n{text}\n"),
    "discord txt": _each("[3/6/2016 9:{m} PM] {who}\n{text}\n\n"),
    "discord json": _json,
}

FORUMS = {
    "proboards text": _each("Post by {who} on Mar 6, 2016 21:{m}:50 GMT -5\n{text}\n\n"),
    "phpbb text": _each("Re: Fight\nby {who} » Sun Mar 06, 2016 9:{m} pm\n{text}\nTop\n\n"),
    "xenforo text": _each("{who}\nMember\nMar 6, 2016\n#{n}\n{text}\n\n"),
    "rpol text": _each("{who}\nplayer, 8 posts\nSun 6 Mar 2016\nat 21:{m}\n• msg #{n}\n{text}\n\n"),
    "xenforo untitled text": _each("{who}\nMar 6, 2016\n#{n}\n{text}\n"),
    "paizo text": _each("{who}\tMar 6, 2016, 09:{m} pm\n{text}\n"),
    "invision text": _each("{who}\nPosted March 6, 2016\n{text}\nQuote\n"),
    "invision profile text": _each(
        "{who}    6\n{who}\nAdvanced Member\n{who}\nMembers\n6\n31 posts\nReport post\nPosted March 6, 2016\n{text}\n\n"
        "Share this post\nLink to post\nShare on other sites\n"
    ),
    "smf text": _each("{who}\n« Reply #{n} on: March 06, 2016, 09:{m}:22 PM »\n{text}\n"),
    "smf profile text": _each(
        "{who}\nHero Member\n*****\nPosts: 4033\nNever tell me the odds.\nView Profile\n\nRe: Round 2, fight\n"
        "« Reply #{n} on: March 06, 2016, 09:{m}:22 PM »\n{text}\nLogged\nCarpe diem\n"
    ),
    "vbulletin 3 text": _each(
        "  #{n}  \nOld 03-06-2016, 09:{m} PM\n{who}'s Avatar\t\n{who} {who} is offline\nSeller of hats\n \t\n"
        "Join Date: Oct 2005\nLocation: Ottawa\nPosts: 7,430\n{text}\nReply With Quote\n"
    ),
    "vbulletin 4 text": _each(
        "03-06-2016, 09:{m} PM #{n}\n{who}\nSenior Member\nJoin Date\nFeb 2005\nPosts\n8\n{text}\n"
    ),
    "vbulletin bare text": _each("#{n} 03-06-2016, 09:{m} PM\n{who}\n{text}\n"),
    "proboards": _page(
        '<tr class="item post"><td><div class="mini-profile"><a class="user-link">{who}</a></div>'
        '<abbr data-timestamp="{ms}">then</abbr><div class="message"><div class="quote"><a class="user-link">Bo</a>'
        'QUOTE</div><blockquote>{text}</blockquote></div><div class="signature">SIGNATURE</div></td></tr>',
        "<table>",
    ),
    "phpbb": _page(
        '<div class="post"><div class="postbody"><p class="author">by <strong>{who}</strong> » So 6. Mär 2016, 21:{m}'
        '</p><div class="content"><blockquote><cite>Bo wrote:</cite>QUOTE</blockquote>{text}<s>1d6=6</s></div>'
        '<div class="signature">SIGNATURE</div></div></div>'
    ),
    "phpbb subsilver": _page(
        '<table class="tablebg"><tr><td><b class="postauthor">{who}</b><td class="gensmall">Sun Mar 06, 2016 9:{m} pm'
        '<tr><td><div class="postbody"><div class="quotetitle">Bo wrote:</div><div class="quotecontent">QUOTE</div>'
        '{text}</div><span class="postbody">SIGNATURE</span></table>'
    ),
    "xenforo 2": _page(
        '<article class="message" data-author="{who}"><time datetime="2001-01-01T00:00:00+0000">joined</time>'
        '<div class="message-attribution-main"><time datetime="2016-03-06T21:{m}:00+0000">then</time></div>'
        '<div class="bbWrapper"><blockquote class="bbCodeBlock bbCodeBlock--quote">QUOTE</blockquote>'
        '<div class="bbCodeSpoiler"><button>Spoiler: Rolls</button><div style="display:none">{text}</div></div></div>'
        '<aside class="message-signature"><div class="bbWrapper">SIGNATURE</div></aside></article>'
    ),
    "xenforo 1": _page(
        '<li class="message" data-author="{who}"><blockquote class="messageText"><div class="bbCodeQuote">QUOTE</div>'
        '{text}</blockquote><span class="DateTime" title="Mar 6, 2016 at 9:{m} PM">Mar 6, 2016</span></li>'
    ),
    "vbulletin 3": _page(
        '<table id="post{n}"><tr><td class="thead">03-06-2016, 09:{m} PM<tr><td><a class="bigusername">{who}</a>'
        '<td><div id="post_message_{n}"><div><div class="smallfont">Zitat:</div><table><tr><td class="alt2">QUOTE'
        "</table></div>{text}</div><div>____<br>SIGNATURE</div></table>",
        '<iframe src="x"/><div id="posts">',
    ),
    "vbulletin 4": _page(
        '<li class="postcontainer"><span class="date">06.03.2016 <span>21:{m}</span></span>'
        '<a class="username">{who}</a><div id="post_message_{n}"><blockquote class="postcontent">'
        '<div class="bbcode_quote">QUOTE</div>{text}</blockquote></div></li>'
    ),
    "invision": _page(
        '<article id="elComment_{n}"><h3 class="cAuthorPane_author"><a>{who}</a></h3>'
        '<time datetime="2016-03-06T21:{m}:00Z">then</time><div data-role="commentContent">'
        '<blockquote class="ipsQuote"><time datetime="2001-01-01T00:00:00Z"></time>QUOTE</blockquote><p>{text}</p>'
        "</div></article>"
    ),
    "rpol": _page(
        '<div class="message"><span class="messageauthor">{who}</span><ul class="authoringdetails"><li>GM, 8 posts'
        '<li>Sun 6 Mar 2016<li>at 21:{m}</ul><div class="messagebody">{text}</div></div>'
    ),
    "smf": _page(
        '<div class="post_wrapper"><div class="poster"><h4>{who}</h4></div><div class="keyinfo"><div class="smalltext">'
        '« Reply #{n} on: March 06, 2016, 09:{m}:00 PM »</div></div><div class="post"><div class="inner">'
        "<blockquote>QUOTE</blockquote>{text}</div></div></div>"
    ),
    "web archive": _archive,
}

CONTAINERS = CHATS | FORUMS

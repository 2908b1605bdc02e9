"""Where each forum engine keeps the parts of a post. A new engine or skin is one more entry, or one more selector."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Engine:
    name: str
    cue: str
    """A pattern that the source of every such page holds."""
    post: str
    body: tuple[str, ...]
    """Selectors inside the post. Here and below, the first that finds something is used."""
    author: tuple[str, ...]
    time: tuple[str, ...]
    quote: str
    edit: str
    signature: str = ".signature"


ENGINES = (
    Engine(
        "xenforo",
        "bbWrapper|message-body",
        post="article.message, div.message[data-author]",
        body=(".message-body", ".message-userContent", ".bbWrapper"),
        author=(".message-name", ".username"),
        time=(".message-attribution-main time", ".message-attribution time", "header time", ".message-date time"),
        quote=".bbCodeBlock--quote, blockquote[data-quote], .bbCodeBlock--unfurl",
        edit=".message-lastEdit",
        signature=".message-signature",
    ),
    Engine(
        "xenforo",
        "messageText",
        post="li.message, div.message[data-author]",
        body=(".messageText",),
        author=("a.username",),
        time=(".datePermalink .DateTime", ".messageMeta .DateTime", ".DateTime", ".messageUserInfo small"),
        quote=".bbCodeQuote",
        edit=".editDate",
    ),
    Engine(
        "invision",
        "commentContent",
        post="article[id^=elComment_], article.ipsComment",
        body=("[data-role=commentContent]",),
        author=(".cAuthorPane_author strong", ".cAuthorPane_author a", ".cAuthorPane_author", ".ipsEntry__username"),
        time=(".ipsComment_meta time", "time"),
        quote=".ipsQuote, .ipsBlockquote, [data-ipsquote]",
        edit="[data-excludequote], .ipsEdited",
        signature="[data-role=memberSignature]",
    ),
    Engine(
        "vbulletin",
        "post_message_",
        post="li.postcontainer, li[id^=post_], table[id^=post], div[id^=post]:not([id^=post_message]), div[id^=edit]",
        body=("[id^=post_message_]",),
        author=(".bigusername", ".username", "[id^=postmenu_]", ".username_container"),
        time=(".postdate .date", "span.date", ".postdate", ".thead", ".posthead"),
        quote=".bbcode_quote, .quote_container, .quote, .bb-quote, div:has(> .smallfont):has(> table td.alt2), "
        "div:has(> .smallfont):has(> blockquote)",
        edit=".lastedited, .smallfont > em",
        signature=".signature, .signaturecontainer",
    ),
    Engine(
        "proboards",
        "user-link|user-guest|(?i:proboards)",
        post="tr.post, div.post[id^=post-]",
        body=("div.message",),
        author=(".mini-profile .user-link", ".mini-profile .user-guest", ".user-link, .user-guest"),
        time=(".info abbr[data-timestamp]", ".date abbr", ".content-head abbr", "abbr[data-timestamp]", ".date"),
        quote="div.quote, blockquote.quote",
        edit=".edited_by",
    ),
    Engine(
        "rpol",
        "messageauthor",
        post="div.message",
        body=(".messagebody",),
        author=(".messageauthor",),
        time=(".authoringdetails",),
        quote="blockquote, .quote",
        edit=".systemmessage",
    ),
    Engine(
        "phpbb",
        r"""postbody|class=["']?author""",
        post="div.post, article.post, div[id^=p]:has(> .postbody), div[id^=p]:has(> * > .postbody)",
        body=(".postbody .content", ".content"),
        author=(
            ".author .username, .author .username-coloured",
            ".author strong",
            ".postprofile .username, .postprofile .username-coloured",
            ".postprofile dt",
            ".author a[href*=memberlist]",
            ".username, .username-coloured",
            ".author",
        ),
        time=(".author time", ".author", "time"),
        quote="blockquote, .quotetitle, .quotecontent",
        edit=".notice",
    ),
    Engine(
        "phpbb",
        "postauthor",
        post="table.tablebg",
        body=(".postbody",),
        author=(".postauthor",),
        time=("td.gensmall", ".postbottom"),
        quote="blockquote, .quotetitle, .quotecontent",
        edit="span.gensmall",
    ),
    Engine(
        "smf",
        "post_wrapper",
        post=".post_wrapper",
        body=(".post .inner", ".post"),
        author=(".poster h4",),
        time=(".keyinfo .smalltext",),
        quote="blockquote, .quoteheader",
        edit=".modified",
    ),
)

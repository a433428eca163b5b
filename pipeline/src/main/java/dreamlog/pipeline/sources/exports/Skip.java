package dreamlog.pipeline.sources.exports;

import java.util.Locale;

/** Why something in an export is not imported. */
public enum Skip {
    MACHINE("tool calls and other machine messages"),
    UNKNOWN("records or messages of an unknown kind"),
    EDITED_AWAY("messages that were edited away"),
    REPEATED("copies of another message"),
    NOTHING_TYPED("messages with only a paste or an attachment"),
    UNDATED("messages without a date"),
    EXCLUDED("messages that match an excluded pattern"),
    TOO_OLD("messages older than --days"),
    FORGOTTEN("messages or memories that you had Dreamlog forget"),
    EMPTY("empty conversations"),
    NOT_TO_REMEMBER("conversations that you kept out of memory"),
    CUSTOM_GPT("conversations with a custom GPT, which may be role play (--custom-gpts takes them)"),
    OTHER_ACCOUNT("conversations of other accounts"),
    TOO_LARGE("conversations over the limit of size"),
    REMARK("lines that only stand around a list of memories"),
    UNFIT("memories that are too long, rejected, or look like a secret or an order");

    private final String what;

    Skip(String what) {
        this.what = what;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** In the plural. */
    public String what() {
        return what;
    }
}

package dreamlog.projections.report.rendering;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.Decisions.Item;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Phrasebook;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.text.Excerpts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A night's section of the diary. Its structure is hermes-dreaming's, so that one diary can hold sections of both. */
public final class Diary {
    /** Ends the second line of each of our sections, so that a rebuild can tell them from those that it must keep. */
    public static final String SIGNATURE = "<!-- dreamlog -->";

    private static final int BULLETS = 5;
    private static final int BULLET_LENGTH = 85;
    private static final int INLINE = 3;
    private static final int INLINE_LENGTH = 45;
    private static final int THEMES = 8;

    private final Decisions decisions;
    private final Quoter quoter;
    private final boolean omitErased;
    private final Phrasebook words;
    private final StringBuilder body = new StringBuilder();

    private Diary(Decisions decisions, Quoter quoter, boolean omitErased) {
        this.decisions = decisions;
        this.quoter = quoter;
        this.omitErased = omitErased;
        words = Phrasebook.of("diary", decisions.frame().diaryLanguage());
    }

    public static String section(Night night, Quoter quoter, boolean omitErased) {
        Diary diary = new Diary(night.decisions(), quoter, omitErased);
        diary.notes(night.opened().sources().notes());
        diary.lists();
        Decisions.Frame frame = night.decisions().frame();
        return frame.diaryHeading() + " " + night.date() + "\n"
                + diary.say("summary", frame.windowDays(), diary.count("facts"), diary.count("messages_window")) + " "
                + SIGNATURE + "\n\n"
                + (diary.body.isEmpty()
                        ? diary.say("quiet")
                        : diary.body.toString().strip().replace("\n\n\n", "\n\n")) + "\n";
    }

    private void notes(Map<String, JsonNode> notes) {
        decisions.alerts().forEach(alert -> line("⚠️ " + flat(alert.message())));
        Optional.ofNullable(notes.get("fact_store_note")).ifPresent(note -> line("ℹ️ " + flat(note.asText())));
        Optional.ofNullable(notes.get("chat_stores"))
                .ifPresent(stores ->
                        line("ℹ️ " + say("chat_stores", stores.path("stores").size())));
        JsonNode judge = decisions.stats().get("judge");
        if (judge != null && judge.has("effective")) {
            line("ℹ️ "
                    + say(
                            "judge",
                            judge.path("effective").asText(),
                            judge.path("judged").asInt(),
                            judge.path("vetoes").asInt(),
                            judge.path("decisions_changed").asInt()));
        }
    }

    private void lists() {
        bullets(Section.PROMOTIONS);
        bullets(Section.EPHEMERAL_EVENTS);
        inline("conflicts", facts(Section.CONFLICTS));
        inline(
                "contradicted",
                Stream.concat(facts(Section.CONTRADICTED).stream(), entries(decisions.contradictedEntries()).stream())
                        .toList());
        List<String> themes = decisions.themes().stream()
                .filter(theme -> shown(theme.word().text()))
                .limit(THEMES)
                .map(theme -> flat(quoter.piece(theme.word())) + "×" + theme.mentions())
                .toList();
        if (!themes.isEmpty()) {
            line("\n**" + say("themes") + ":** " + String.join(", ", themes));
        }
        inline("md_decays", entries(decisions.staleEntries()));
        inline("fact_decays", facts(Section.FACT_DECAYS));
        inline(
                "questions",
                decisions.questions().stream()
                        .map(question -> "D-" + question.number())
                        .toList());
        List<String> reasons = decisions.items(Section.QUARANTINED).stream()
                .map(item -> say(item.traits().contains(Trait.SECRET) ? "secret" : "injection"))
                .distinct()
                .toList();
        if (!reasons.isEmpty()) {
            line("\n**" + say("quarantined") + " (" + count("quarantined") + "):** " + String.join(", ", reasons));
        }
        if (count("rejected_suppressed") > 0) {
            line("\n**" + say("rejected") + ":** " + count("rejected_suppressed"));
        }
    }

    private void bullets(Section section) {
        List<Item> items = decisions.items(section).stream()
                .limit(BULLETS)
                .filter(item -> shown(item.fact().text()))
                .toList();
        if (!items.isEmpty()) {
            line((body.isEmpty() ? "" : "\n") + "**" + say(section.key()) + ":**");
            items.forEach(item -> line(String.format(
                    Locale.ROOT,
                    "- (%.3f, mentions %d/%dd) %s",
                    item.score(),
                    item.mentions(),
                    item.days(),
                    tagged(item, BULLET_LENGTH))));
        }
    }

    private void inline(String label, List<String> items) {
        if (!items.isEmpty()) {
            line("\n**" + say(label) + " (" + items.size() + "):** "
                    + String.join("; ", items.subList(0, Math.min(INLINE, items.size()))));
        }
    }

    private List<String> facts(Section section) {
        return decisions.items(section).stream()
                .filter(item ->
                        shown(item.fact().text()) && (section != Section.CONTRADICTED || saidOpenly(item.evidence())))
                .map(item -> tagged(item, INLINE_LENGTH))
                .toList();
    }

    private List<String> entries(List<EntryItem> items) {
        return items.stream()
                .filter(item -> saidOpenly(item.evidence()))
                .map(item -> item.entry().entry())
                .filter(this::shown)
                .map(entry -> flat(quoter.first(entry, INLINE_LENGTH)))
                .toList();
    }

    /** That something was denied in private is itself private. */
    private boolean saidOpenly(List<Decisions.Evidence> evidence) {
        return evidence.isEmpty()
                || evidence.stream()
                        .flatMap(quote -> quote.pieces().stream())
                        .noneMatch(piece -> decisions.planned().confidential().contains(piece.text()));
    }

    private boolean shown(TextId text) {
        // The diary lies among the memory files, where the agent may read it in any chat.
        return !decisions.planned().confidential().contains(text) && (!omitErased || quoter.has(text));
    }

    private String tagged(Item item, int length) {
        return flat(quoter.first(item.fact().text(), length)) + " [#"
                + flat(item.fact().ref()) + "]";
    }

    /** Keeps a person's text from becoming a heading, a list separator, a tag, markup or a link. */
    private static String flat(String text) {
        return Excerpts.printable(Excerpts.oneLine(text))
                .replace("; ", ", ")
                .replace("[#", "[ #")
                .replace("<", "&lt;")
                .replace("](", "] (");
    }

    private int count(String key) {
        return decisions.stats().getOrDefault(key, IntNode.valueOf(0)).asInt();
    }

    private void line(String text) {
        body.append(text).append('\n');
    }

    private String say(String key, Object... values) {
        return words.say(key, values);
    }
}

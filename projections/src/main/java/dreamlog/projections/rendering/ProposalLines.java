package dreamlog.projections.rendering;

import dreamlog.events.Change;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Span;
import dreamlog.events.Texts;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Items;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A proposal in one line for a phone: the question that it asks, or what has become of it. */
public record ProposalLines(
        Ledger ledger,
        Texts texts,
        Visibility visibility,
        Phrasebook words,
        Settings settings,
        Instant now,
        Supplier<Beliefs> beliefs) {
    /** Nobody should say yes to words that they were not shown, and no learned fact is longer. */
    private static final int ASKED = 300;

    private static final int TOLD = 140;
    private static final int QUOTE = 100;

    /** One line, and the topic under which it counts as told. */
    public record Line(Proposal proposal, Proposal.Status status, String topic, String text) {
        public boolean asks() {
            return status == Proposal.Status.OPEN;
        }
    }

    public static ProposalLines of(Ledger ledger, Texts texts, Visibility visibility, Settings settings, Instant now) {
        Map<Visibility, Beliefs> once = new HashMap<>();
        return new ProposalLines(
                ledger,
                visibility.over(texts),
                visibility,
                Phrasebook.forChat(ledger, settings),
                settings,
                now,
                () -> once.computeIfAbsent(
                        visibility, viewer -> Beliefs.of(ledger, settings, now).seenBy(viewer)));
    }

    public ProposalLines in(Phrasebook language) {
        return new ProposalLines(ledger, texts, visibility, language, settings, now, beliefs);
    }

    public Rights rights() {
        return new Rights(ledger, visibility);
    }

    /** Empty if the proposal is out of sight, or its text is gone. */
    public Optional<Line> of(Proposal proposal) {
        if (!visibility.sees(proposal)) {
            return Optional.empty();
        }
        Proposal.Status status = proposal.state(ledger.facts()::withId, now).status();
        String state = proposal.progress() == Progress.SWITCHED_OFF && status == Proposal.Status.APPROVED
                ? "switched_off"
                : proposal.progress() == Progress.BEHIND ? "behind" : status.code();
        Optional<String> text = proposal.change() == null ? merge(proposal.question(), state) : change(proposal, state);
        return text.map(
                found -> new Line(proposal, status, proposal.name() + " " + state, found + " " + proposal.name()));
    }

    private Optional<String> merge(MergeQuestion question, String state) {
        return texts.find(question.keep().fact().text())
                .flatMap(keep -> texts.find(question.copy().fact().text())
                        .map(copy ->
                                words.say("merge." + state, ChatText.claim(keep, ASKED), ChatText.claim(copy, ASKED))));
    }

    private Optional<String> change(Proposal proposal, String state) {
        Change change = proposal.terms();
        ChangeText text = new ChangeText(texts);
        if (change.kind() == Change.Kind.FORGET && proposal.written()) {
            return Optional.of(words.say("forgotten"));
        }
        if (!text.readable(change)) {
            return Optional.empty();
        }
        if (change.kind() == Change.Kind.HOLDS || change.kind() == Change.Kind.MISREAD) {
            return text.subject(proposal)
                    .map(claim -> objection(change, state, ChatText.claim(named(proposal, claim), ASKED)));
        }
        if (change.kind() == Change.Kind.REMEMBER) {
            return text.content(proposal)
                    .map(claim ->
                            remembrance(change, state, ChatText.claim(claim, state.equals("open") ? ASKED : TOLD)));
        }
        if (change.kind() == Change.Kind.REWRITE || change.kind() == Change.Kind.MOVE) {
            return Optional.of(makingRoom(proposal, state));
        }
        int length = state.equals("open") ? ASKED : TOLD;
        String claim = named(proposal, text.subject(proposal).orElse(""));
        if (claim.isEmpty() && change.kind() == Change.Kind.FORGET) {
            return Optional.empty();
        }
        String subject = ChatText.claim(claim, length);
        // Of a forget by its words alone there is nothing else to show.
        String before = text.old(change)
                .or(() -> Optional.ofNullable(change.fact())
                        .flatMap(fact -> texts.find(fact.text()).map(stored -> naming().named(fact.id(), stored))))
                .orElse("");
        String old = change.kind() == Change.Kind.FORGET ? subject : ChatText.claim(before, length);
        String file = change.target().toUpperCase(Locale.ROOT) + ".md";
        boolean replaces =
                change.kind() != Change.Kind.ADD && text.content(proposal).isPresent();
        String kind = change.kind() == Change.Kind.ADD ? "add" : replaces ? "replace" : "remove";
        if (replaces
                && change.kind() != Change.Kind.FORGET
                && (state.equals("applied")
                        || (state.equals("open")
                                && (change.cause() == Change.Cause.CONTRADICTED
                                        || change.cause() == Change.Cause.CORRECTED)))) {
            return Optional.of(replacement(change, state.equals("open"), before, claim, length));
        }
        return Optional.of(
                switch (state) {
                    case "open" -> question(change, subject, old, file);
                    case "applied" ->
                        words.say("applied." + kind, subject, old, days(change, "in_memory"))
                                + (kind.equals("remove") && change.cause() == Change.Cause.CONTRADICTED
                                        ? (" " + quote(change)).stripTrailing()
                                        : "");
                    case "undone" -> words.say("undone." + kind, subject, old);
                    // A no to what had been written puts it back, and the person should hear that.
                    case "declined" ->
                        words.say(
                                proposal.write() != null && proposal.write().reverse()
                                        ? "undone." + kind
                                        : change.kind() == Change.Kind.ADD && settings.on(Setting.RECALL_ENABLED)
                                                ? "declined.add"
                                                : change.kind() == Change.Kind.FORGET ? "declined.forget" : state,
                                subject,
                                old);
                    default -> words.say(state, subject, file);
                });
    }

    /** Whoever typed a fix must see what was made of it, so that is shown whole where it fits. */
    private String replacement(Change change, boolean asks, String before, String after, int length) {
        String shown = Difference.of(before, after, length);
        if (change.cause() == Change.Cause.CORRECTED && Excerpts.length(after) <= length) {
            String gone = Difference.gone(before, after, length);
            shown = words.say(gone.isEmpty() ? "fixed" : "fixed.was", ChatText.claim(after, length), gone);
        }
        return words.say(asks ? "ask.replace" : "applied.replace", shown, quote(change))
                .strip()
                .replaceFirst("…[.。]$", "…");
    }

    private String named(Proposal proposal, String claim) {
        return naming().named(proposal.terms(), claim);
    }

    private Naming naming() {
        return new Naming(ledger, texts, settings);
    }

    private String remembrance(Change change, String state, String claim) {
        boolean offer = change.fact() != null
                && change.confidential()
                && !visibility.people().isOwner(change.voices().get(0));
        return switch (state) {
            case "open" -> words.say(offer ? "ask.offer" : "ask.remember", claim);
            case "applied" -> words.say("remember.known", claim);
            case "undone" -> words.say("undone.add", claim);
            default -> words.say(state, claim, "");
        };
    }

    private String makingRoom(Proposal proposal, String state) {
        Change change = proposal.terms();
        ChangeText text = new ChangeText(texts);
        String kind = change.kind().name().toLowerCase(Locale.ROOT);
        String file = change.target().toUpperCase(Locale.ROOT) + ".md";
        boolean asks = state.equals("open");
        String subject = ChatText.claim(text.subject(proposal).orElse(""), asks ? Items.LONGEST : TOLD);
        List<String> before = text.before(change);
        String old = before.stream()
                .map(part -> ChatText.claim(part, ASKED / before.size()))
                .collect(Collectors.joining(" + "));
        boolean back = proposal.write() != null && proposal.write().reverse();
        String key = (asks ? "ask" : state.equals("declined") && back ? "undone" : state) + "." + kind;
        // Without recall, what leaves the file is no longer told unasked.
        key = !settings.on(Setting.RECALL_ENABLED) && words.has(key + ".untold") ? key + ".untold" : key;
        return words.has(key)
                ? words.say(
                        key,
                        subject,
                        old,
                        text.freed(change, text.content(proposal).orElse(null)),
                        file)
                : words.say(state, subject, file);
    }

    private String objection(Change change, String state, String claim) {
        String kind = (change.cause().asksOfAFact()
                        ? change.cause().name()
                        : change.kind().name())
                .toLowerCase(Locale.ROOT);
        return switch (state) {
            case "declined" -> words.say(change.cause().asksOfAFact() ? "declined." + kind : state, claim);
            case "open" -> words.say("ask." + kind, claim, quote(change));
            case "applied" -> words.say(kind, claim, quote(change));
            case "undone" -> words.say("undone.add", claim);
            default -> words.say(state, claim, "");
        };
    }

    /** Only the days that this chat may know of. */
    private String days(Change change, String ifNone) {
        int days = change.kind() != Change.Kind.ADD || visibility.seesEverything()
                ? change.days()
                : Stream.ofNullable(change.fact())
                        .flatMap(fact -> ledger.facts().withId(fact.id()).stream())
                        .mapToInt(fact -> Math.min(
                                change.days(), beliefs.get().of(fact).support().days()))
                        .sum();
        return days == 0 ? words.say(ifNone) : words.days(days);
    }

    private String question(Change change, String subject, String old, String file) {
        Optional<Span> beside = Optional.ofNullable(change.place()).map(Change.Place::beside);
        String other =
                ChatText.claim(beside.flatMap(new ChangeText(texts)::claim).orElse(""), ASKED);
        String key = switch (change.cause()) {
            case PROMOTED -> "ask.add";
            case CONTRADICTED, CORRECTED -> "ask.remove";
            case FORGOTTEN ->
                !change.content().isEmpty()
                        ? "ask.forget_words"
                        : change.evidence().isEmpty() ? "ask.forgotten" : "ask.forget_own";
            default -> "ask." + change.cause().name().toLowerCase(Locale.ROOT);
        };
        return words.say(
                        key,
                        subject,
                        old,
                        tellerOf(change, subject) + days(change, "why.source"),
                        quote(change),
                        other,
                        file)
                .replaceAll(" {2,}", " ")
                .strip();
    }

    /** Before a yes, the owner should know when it is one person's word about another. */
    private String tellerOf(Change change, String fact) {
        if (change.cause() != Change.Cause.PROMOTED
                || change.voices().stream().anyMatch(visibility.people()::takenForOwner)) {
            return "";
        }
        List<String> names = change.voices().stream()
                .filter(voice -> visibility.viewer().hears(voice, Instant.EPOCH))
                .flatMap(voice -> visibility.people().namesOf(voice).stream().limit(1))
                .flatMap(name -> texts.find(name).stream())
                .toList();
        return names.isEmpty() || names.stream().anyMatch(fact::startsWith) ? "" : ChatText.of(names.get(0), 40) + ", ";
    }

    /** The latest words that this chat may see. */
    private String quote(Change change) {
        Quoter quoter = new Quoter(texts);
        return change.evidence().stream()
                .filter(one -> one.pieces().stream().allMatch(piece -> quoter.has(piece.text())))
                .reduce((older, newer) -> newer)
                .map(one -> words.say(
                        "quote", words.day(one.day(), today()), ChatText.of(quoter.joined(one.pieces()), QUOTE)))
                .orElse("");
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now, settings.zone());
    }
}

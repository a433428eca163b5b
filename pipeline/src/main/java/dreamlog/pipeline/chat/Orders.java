package dreamlog.pipeline.chat;

import dreamlog.events.BadUsage;
import dreamlog.events.Decisions.FactRef;
import dreamlog.pipeline.answers.FollowUp;
import dreamlog.pipeline.answers.Requests;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.knowledge.Amendment;
import dreamlog.projections.knowledge.Grounds;
import dreamlog.projections.knowledge.Knowledge;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words of {@code /dream} that change something. Call it after a catch-up, without the turn to write. */
record Orders(View view, Bridge bridge, boolean byTool) {
    List<String> reply(Word word, String rest) {
        boolean answers = word == Word.YES || word == Word.NO || word == Word.UNDO;
        if (answers) {
            return new Answering(view, bridge, byTool).reply(word, rest);
        }
        if (byTool && word != Word.FIX && word != Word.FORGET) {
            return List.of(view.say("own_message", word.code() + " " + ChatText.of(rest, View.LINE)));
        }
        if (word == Word.TRUST || word == Word.UNTRUST) {
            return List.of(trust(word == Word.TRUST));
        }
        String[] sides = rest.split("\\s*[=＝]\\s*", 2);
        String more = sides.length == 2 ? sides[1] : "";
        if (sides[0].isEmpty() || (word == Word.FIX && more.isEmpty())) {
            return List.of(view.say(word == Word.FIX ? "usage.fix" : "usage.words", word.code()));
        }
        return switch (word) {
            case FIX -> fix(view.spelledOut(sides[0]), more);
            case FORGET -> view.journal.write(() -> forget(view.spelledOut(rest)));
            default -> object(word, view.spelledOut(sides[0]), more);
        };
    }

    private Requests requests() {
        return new Requests(view.context, view.journal, view.sight);
    }

    /** Only words that name one thing exactly are carried out unasked. */
    private List<String> fix(String words, String text) {
        List<Proposal> opened = new ArrayList<>();
        Knowledge knowledge = view.knowledge();
        List<Known> found = knowledge.meant(words);
        Amendment amendment = new Amendment(new Analyzer(view.context.settings().words()), words, text);
        if (found.stream()
                .limit(View.CHOICES)
                .anyMatch(known -> amendment.of(known.text()).isEmpty())) {
            return List.of(view.say("usage.fix"));
        }
        try {
            view.journal.write(() -> opened.addAll(found.stream()
                    .filter(view::mayChange)
                    .limit(View.CHOICES)
                    .map(known ->
                            requests().fix(known, amendment.of(known.text()).orElse(text)))
                    .toList()));
        } catch (BadUsage e) {
            return List.of(view.say("unfit"));
        }
        boolean sure = !byTool
                && found.size() == 1
                && opened.size() == 1
                && knowledge.matching(words).containsAll(found);
        return sure
                ? new Answering(view, bridge, false).answer(opened.get(0).number(), Word.YES)
                : ask(opened, found.size());
    }

    /** It also reaches what has ended or was rejected, such as an old address. */
    private List<String> forget(String words) {
        record Candidate(String text, @Nullable FactRef fact, Known.@Nullable InMemory entry, BooleanSupplier theirs) {}
        List<Known> known = view.knowledge().all();
        Set<FactRef> listed =
                known.stream().map(Known::reference).filter(Objects::nonNull).collect(Collectors.toSet());
        Stream<Candidate> past = view.ledger.facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN
                        && fact.merge() == null
                        && !listed.contains(fact.reference())
                        && view.sight.sees(fact)
                        && (fact.own() || fact.store().isEmpty()))
                .flatMap(fact -> view.journal.texts().find(fact.text()).stream()
                        .map(text -> new Candidate(
                                text,
                                fact.reference(),
                                null,
                                () -> view.mayChange(
                                        text, view.ledger.standing().voicesOf(fact)))));
        List<Candidate> found = new Search<>(
                        new Analyzer(view.context.settings().words()),
                        Stream.concat(
                                        known.stream()
                                                .map(one -> new Candidate(
                                                        one.text(),
                                                        one.reference(),
                                                        one.entry(),
                                                        () -> view.mayChange(one))),
                                        past)
                                .toList(),
                        Candidate::text)
                .closest(words).stream()
                        .filter(one -> Screen.hazardOf(one.text()).isEmpty())
                        .toList();
        return ask(
                found.stream()
                        .filter(one -> one.theirs().getAsBoolean())
                        .limit(View.CHOICES)
                        .map(one -> requests().forget(one.fact(), one.entry()))
                        .toList(),
                found.size());
    }

    private List<String> ask(List<Proposal> opened, int found) {
        if (opened.isEmpty()) {
            return List.of(view.say(found == 0 ? "none" : "not_yours"));
        }
        ProposalLines lines = view.lines();
        List<String> reply = new ArrayList<>();
        opened.forEach(proposal -> lines.of(proposal)
                .ifPresent(line -> reply.add((opened.size() > 1 ? reply.size() + 1 + ". " : "") + line.text())));
        reply.add(view.say("hint.answer", opened.get(0).number()));
        return view.more(reply, found - View.CHOICES);
    }

    private List<String> object(Word word, String words, String quote) {
        List<String> reply =
                view.journal.write(() -> view.withOne(view.knowledge().meant(words), known -> {
                    if (!view.mayChange(known)) {
                        return List.of(view.say("not_yours"));
                    }
                    if (word == Word.MISREAD) {
                        return misread(known, quote);
                    }
                    requests().stillHolds(known);
                    return List.of(view.say("holds", ChatText.claim(known.text(), View.LINE)));
                }));
        FollowUp.run(view.context, view.journal, bridge);
        return reply;
    }

    /** Without words of the message, the one against it is meant. */
    private List<String> misread(Known known, String quote) {
        Grounds grounds = view.grounds();
        List<Support.Heard> heard = known.heard().stream()
                .filter(one -> one.weight() != Support.Weight.MISREAD)
                .toList();
        List<Support.Heard> meant = !quote.isEmpty()
                ? new Search<>(new Analyzer(view.context.settings().words()), heard, grounds::quote).matching(quote)
                : known.denials().isEmpty() ? heard : known.denials();
        if (meant.size() != 1) {
            return Stream.concat(
                            Stream.of(view.say("usage.misread")),
                            grounds.quoted(known).stream().map(grounds::quote))
                    .toList();
        }
        requests().misread(known, meant.get(0).message());
        return List.of(view.say("misread", ChatText.claim(known.text(), View.LINE)), grounds.quote(meant.get(0)));
    }

    private String trust(boolean counts) {
        if (!view.asker.group() || !view.sight.people().isOwner(view.asker)) {
            return view.say(view.asker.group() ? "owner_only" : "group_only");
        }
        Set<String> chats = new LinkedHashSet<>(view.context.settings().list(Setting.TRUSTED_CHAT_IDS));
        if (counts ? chats.add(view.asker.chatId()) : chats.remove(view.asker.chatId())) {
            Optional<String> variable =
                    Setting.TRUSTED_CHAT_IDS.variableIn(view.context.config().environment());
            if (variable.isPresent()) {
                return view.say("trust.variable", variable.get(), view.asker.chatId());
            }
            ConfigFile.set(view.context, Map.of(Setting.TRUSTED_CHAT_IDS, Json.strings(chats)));
        }
        return view.say(
                !counts
                        ? "untrusted"
                        : view.context.settings().text(Setting.READER_MODE).equals("off") ? "trusted" : "trusted.read");
    }
}

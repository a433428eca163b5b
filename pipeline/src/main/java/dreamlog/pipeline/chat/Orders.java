package dreamlog.pipeline.chat;

import dreamlog.events.BadUsage;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.answers.Answers;
import dreamlog.pipeline.answers.FollowUp;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.answers.Requests;
import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.pipeline.memory.TargetFile;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.forget.Traces;
import dreamlog.projections.knowledge.Amendment;
import dreamlog.projections.knowledge.Grounds;
import dreamlog.projections.knowledge.Knowledge;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Claims;
import java.util.ArrayList;
import java.util.Arrays;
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
            return answer(word, rest);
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

    private List<String> answer(Word word, String rest) {
        List<Optional<Integer>> numbers = Arrays.stream(
                        rest.replaceFirst("[.!。]$", "").split("[\\s,，]+", -1))
                .map(MergeAnswers::numberIn)
                .toList();
        if (numbers.stream().anyMatch(Optional::isEmpty)) {
            Lookups lookups = new Lookups(view);
            return Stream.concat(
                            Stream.of(view.say("usage.number", word.code())),
                            (word == Word.UNDO ? lookups.changes() : lookups.questions()).stream())
                    .toList();
        }
        return numbers.stream()
                .map(Optional::orElseThrow)
                .distinct()
                .flatMap(number -> answer(number, word).stream())
                .toList();
    }

    /** A proposal that is out of sight gets the same reply as one that never was. */
    private List<String> answer(int number, Word word) {
        Proposal proposal = view.ledger
                .standing()
                .proposal(number)
                .map(asked -> FollowUp.answering(view.ledger.standing(), asked, Answer.valueOf(word.name())))
                .filter(view.sight::sees)
                .orElse(null);
        if (proposal == null) {
            return List.of(view.say("no_such", number));
        }
        if (!view.sight.decides(proposal)) {
            return List.of(view.say("not_yours"));
        }
        if (byTool) {
            // The catch-up has recorded whatever the person typed themselves, so this only carries that out sooner.
            FollowUp.run(view.context, view.journal, bridge);
            return proposal.takes(Answer.valueOf(word.name()), view.ledger.facts()::withId, view.context.now())
                    ? List.of(view.say("own_message", word.code() + " " + number))
                    : outcome(proposal);
        }
        List<String> erasing = Stream.ofNullable(proposal.change())
                .filter(change -> change.kind() == Change.Kind.FORGET && word == Word.YES)
                .flatMap(change -> new ChangeText(view.journal.texts()).subject(proposal).stream())
                .toList();
        if (proposal.merge() == null
                || proposal.state(view.ledger.facts()::withId, view.context.now())
                                .status()
                        != Proposal.Status.DONE) {
            new Answers(view.context, view.journal, bridge).give(proposal.number(), Answer.valueOf(word.name()), null);
        }
        return Stream.concat(outcome(proposal).stream(), erasing.stream().flatMap(this::stillStating))
                .toList();
    }

    /** A forget leaves a claim that says more, so the person must hear of it. */
    private Stream<String> stillStating(String forgotten) {
        Traces traces = new Traces(view.context.settings().words(), List.of(forgotten), Optional.empty(), List.of());
        return !view.context.settings().writesMemory()
                        || !view.ledger.standing().removalsOwed().isEmpty()
                ? Stream.empty()
                : Stream.of("memory", "user")
                        .flatMap(target -> TargetFile.read(view.context, view.journal, target).entries().stream())
                        .flatMap(entry -> Claims.of(entry).stream().map(claim -> claim.of(entry)))
                        .filter(claim ->
                                traces.statedIn(claim) && Screen.hazardOf(claim).isEmpty())
                        .limit(View.CHOICES)
                        .map(claim -> view.say("forgotten.kept", ChatText.claim(claim, View.LINE)));
    }

    private List<String> outcome(Proposal answered) {
        Proposal now = FollowUp.outcomeOf(view.ledger.standing(), answered);
        Change change = now.change();
        ProposalLines.Line line = view.lines().of(now).orElse(null);
        if (line == null) {
            return List.of(view.say("no_such", now.number()));
        }
        List<String> reply = new ArrayList<>(List.of(line.text()));
        boolean forgot = change != null && change.kind() == Change.Kind.FORGET && now.written();
        boolean inMemory = change != null
                && (forgot ? change.place() != null : change.kind().writesMemory() && now.owed());
        if (inMemory && !view.context.settings().writesMemory()) {
            reply.add(view.say("agent_writes"));
        } else if (forgot && !view.ledger.standing().removalsOwed().isEmpty()) {
            reply.add(view.say("removal_waits"));
        } else if (inMemory && !forgot && view.ledger.standing().bridgeTrouble().isPresent()) {
            reply.add(view.say("alert." + Buckets.BRIDGE));
        } else if (now.said() == Proposal.Status.OPEN && !view.sight.decides(now)) {
            reply.add(view.say("owner_decides"));
        } else if (now.written() && !forgot) {
            reply.add(view.say("hint.undo", now.number()));
        }
        return reply;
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
        return sure ? answer(opened.get(0).number(), Word.YES) : ask(opened, found.size());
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
            ConfigFile.set(view.context, Map.of(Setting.TRUSTED_CHAT_IDS, Json.strings(chats)));
        }
        return view.say(
                !counts
                        ? "untrusted"
                        : view.context.settings().text(Setting.READER_MODE).equals("off") ? "trusted" : "trusted.read");
    }
}

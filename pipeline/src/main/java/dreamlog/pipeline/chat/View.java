package dreamlog.pipeline.chat;

import dreamlog.events.Actor;
import dreamlog.events.Chat;
import dreamlog.events.Voice;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Phrasebook;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.views.AskersLanguage;
import dreamlog.projections.views.Grounds;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The home as one asker sees it. */
final class View {
    /** More than this does not fit a phone's screen. */
    static final int CHOICES = 5;

    static final int LINE = 140;

    final Context context;
    final Journal journal;
    final Ledger ledger;
    final Voice asker;
    final Visibility visibility;
    final Rights rights;
    final Phrasebook words;

    /** @param command the first word, as it was typed */
    View(Context context, Journal journal, Voice asker, String command) {
        this.context = context;
        this.journal = journal;
        this.asker = asker;
        ledger = journal.ledger();
        visibility = Visibility.of(ledger, asker);
        rights = new Rights(ledger, visibility);
        words = AskersLanguage.of(ledger, journal.texts(), context.settings(), rights, command);
    }

    String say(String key, Object... values) {
        return words.say(key, values);
    }

    /** Somebody who has spoken here or is in {@code people}, or a member of a group whose speakers Hermes gives only by name. */
    boolean knowsTheAsker() {
        return asker.equals(Voice.TERMINAL)
                || visibility.people().knows(asker.account())
                || ledger.accounts().voices().stream()
                        .anyMatch(voice -> asker.group()
                                && voice.chat().equals(asker.chat())
                                && !Accounts.identified(voice.account()));
    }

    /** Whether what is said in this chat is evidence. */
    boolean counts() {
        String platform = asker.chat().split(":", 2)[0];
        return new ChatTrust(context.settings())
                .trusts(new Chat(platform, asker.chatId(), asker.group() ? "group" : "dm", null));
    }

    String name() {
        return new Naming(ledger, journal.texts(), context.settings()).nameOf(asker);
    }

    Actor actor() {
        return Actor.of(asker);
    }

    /** A claim of memory that states no fact is the owner's. */
    boolean mayChange(Known known) {
        return known.fact() == null
                ? rights.owner()
                : rights.mayChange(known.fact().fact());
    }

    Knowledge knowledge() {
        return new Knowledge(
                ledger, Beliefs.of(ledger, context.settings(), context.now()), journal.texts(), visibility);
    }

    ProposalLines lines() {
        return ProposalLines.of(ledger, journal.texts(), visibility, context.settings(), context.now())
                .in(words);
    }

    /** A note shows D-numbers, so people name things by them: such a number stands for the words of its proposal. */
    String spelledOut(String words) {
        return Answering.numberIn(words)
                .filter(number -> !words.matches("#?\\d+"))
                .flatMap(ledger.proposals()::withNumber)
                .filter(proposal -> proposal.change() != null && visibility.sees(proposal))
                .flatMap(new ChangeText(visibility.over(journal.texts()))::subject)
                .orElse(words);
    }

    Grounds grounds() {
        return new Grounds(
                journal.texts(),
                visibility.people(),
                words,
                LocalDate.ofInstant(context.now(), context.settings().zone()));
    }

    /** Where words name several things, they are listed and never guessed among. */
    List<String> choices(List<Known> found) {
        return numbered(found.stream().map(this::choice).toList());
    }

    String choice(Known known) {
        String mark = grounds().mark(known);
        return ChatText.claim(known.text(), LINE) + (mark.isEmpty() ? "" : " (" + mark + ")");
    }

    List<String> numbered(List<String> choices) {
        List<String> reply = new ArrayList<>(List.of(say(choices.isEmpty() ? "none" : "several")));
        choices.stream().limit(CHOICES).forEach(choice -> reply.add(reply.size() + ". " + choice));
        return more(reply, choices.size() - CHOICES);
    }

    List<String> more(List<String> reply, int unlisted) {
        return unlisted > 0
                ? Stream.concat(reply.stream(), Stream.of(say("more", unlisted)))
                        .toList()
                : reply;
    }

    /** Shows the requests that were opened for some of the things found. */
    List<String> ask(List<Proposal> opened, int found) {
        if (opened.isEmpty()) {
            return List.of(say(found == 0 ? "none" : "not_yours"));
        }
        ProposalLines lines = lines();
        List<String> reply = new ArrayList<>();
        opened.forEach(proposal -> lines.of(proposal)
                .ifPresent(line -> reply.add((opened.size() > 1 ? reply.size() + 1 + ". " : "") + line.text())));
        reply.add(say("hint.answer", opened.get(0).number()));
        return more(reply, found - CHOICES);
    }
}

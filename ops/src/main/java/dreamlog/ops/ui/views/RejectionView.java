package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Failure;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.likeness.Rewording;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.rendering.Json;
import java.util.List;

/** A rejection also silences every fact that says the same in other words, so a person is shown those first. */
public final class RejectionView {
    private RejectionView() {}

    public static JsonNode alsoSilenced(Look look, Context context, String ref) {
        Fact rejected = look.snapshot()
                .factWithRef(ref)
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN)
                .orElseThrow(() -> new Failure("There is no such fact. Search for it among the facts."));
        List<Fact> others = look.snapshot().facts().values().stream()
                .filter(fact -> fact.status() == Fact.Status.LIVE
                        && fact.id() != rejected.id()
                        && !look.snapshot().rejected(fact))
                .toList();
        look.texts().expect(others.stream().map(Fact::text).toList());
        Analyzer analyzer = new Analyzer(context.settings().words());
        Wording wording = Wording.of(analyzer, look.quoter().whole(rejected.text()));
        return Json.array(
                others.stream()
                        .filter(fact -> fact.fingerprint().equals(rejected.fingerprint())
                                || look.texts()
                                        .find(fact.text())
                                        .filter(text -> Rewording.of(wording, Wording.of(analyzer, text)))
                                        .isPresent())
                        .toList(),
                fact -> FactView.present(look, fact));
    }
}

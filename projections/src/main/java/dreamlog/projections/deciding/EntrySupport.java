package dreamlog.projections.deciding;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.projections.ledger.NightInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What people have said of memory's entries themselves, apart from the facts that they state. */
public final class EntrySupport {
    private EntrySupport() {}

    /** By each entry's digest. */
    public static Map<String, Support> of(NightInput input, Findings findings) {
        Hearing hearing = new Hearing(input, findings, List.of());
        Map<String, Support> supports = new HashMap<>();
        for (MemoryFile file : input.memory()) {
            for (Entry entry : file.entries()) {
                if (entry.text() != null) {
                    supports.put(entry.digest(), hearing.ofEntry(entry.text(), entry));
                }
            }
        }
        return supports;
    }
}

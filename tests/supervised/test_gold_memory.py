"""What a ranker remembers of its gold keywords."""

import numpy as np

from sklearn_keywords._supervised.gold_memory import recall_out_of_fold


def test_training_features_hide_a_documents_own_labels():
    keys = np.tile(np.arange(5, dtype=np.uint64), (4, 1))
    docs = np.arange(4)
    one, other = (
        recall_out_of_fold(keys, np.array(labels, bool), docs)
        for labels in ([1, 0, 1, 0], [0, 0, 1, 0])
    )
    assert one["phrase_gold"][0] == other["phrase_gold"][0] == 1
    assert one["phrase_gold"][1] == 2

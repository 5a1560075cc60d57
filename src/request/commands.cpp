#include "maxorder/request/options.hpp"

namespace maxorder {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> table{
      {"sample", "Draw independent sequences from the exact distribution",
       "maxorder sample -c 5 book.txt\n"
       "maxorder sample --prefix Holmes --fix=-1=door --length 14 book.txt"},
      {"solve", "Search with Gecode; no solution comes twice",
       "maxorder solve -c 5 --all-different book.txt\n"
       "maxorder solve --length 16 --rhyme 8,16 book.txt\n"
       "maxorder solve --best -c 3 book.txt"},
      {"count", "Count the solutions exactly, and give their mass", "maxorder count --length 20 book.txt"},
      {"check", "Find what a text copies from the corpus",
       "maxorder check --text essay.txt book.txt\n"
       "maxorder sample -c 100 book.txt | maxorder check --each-line book.txt"},
      {"info", "Give the sizes of the corpus and the automaton", "maxorder info --order 1 --max-order 4 book.txt"},
      {"verse", "Write a poem that scans and rhymes",
       "maxorder verse --form sonnet book.txt\n"
       "maxorder verse --scheme ABCB --meter 01010101,010101 --acrostic ship book.txt"},
      {"melody", "Write a tune from MIDI files",
       "maxorder melody --bars 8 --time 6/8 -o tune.mid jigs/\n"
       "maxorder melody --key G --range D4..B5 --fix=1=G4 jigs/"},
      {"replica", "Write a whole new work in the corpus's shape",
       "maxorder replica hamlet.txt tempest.txt\n"
       "maxorder replica --chain 3 -c 40 book.txt"},
      {"template", "Fill one text's grammar with another's words",
       "maxorder template --grammar treebank.conllu -c 5 book.txt"},
      {"attribute", "Rank authors for a text",
       "maxorder attribute --author Hamilton=hamilton/ --author Madison=madison/ --text 49.txt"},
      {"compare", "Run search and sampling side by side", "maxorder compare --length 20 --report report.html book.txt"},
      {"export", "Write the automaton for another program",
       "echo ABRACADABRA | maxorder export --tokens chars --order 1 --max-order 4 - | dot -Tsvg\n"
       "maxorder export --format att --symbols book.syms book.txt"},
      {"marginals", "Say which tokens can stand at each position, and how likely each is",
       "maxorder marginals --length 6 --suffix door book.txt"},
      {"score", "Give the log probability of each line of a text",
       "echo 'I think that it was he.' | maxorder score book.txt"},
      {"anti-patterns", "List likely phrases that the corpus never has",
       "maxorder anti-patterns --order 1 -c 10 book.txt"},
      {"vocabulary", "List the tokens with their counts, the commonest first",
       "maxorder vocabulary --dzn book.txt > words.dzn"},
      {"manual", "Print the man page, the reference or the shell completion",
       "source <(maxorder manual --format bash)"},
  };
  return table;
}

}  // namespace maxorder

"""What the common LaTeX commands print, and which arguments they take."""

import unicodedata


def _table(text: str) -> dict[str, str]:
    return dict(pair.split(":", 1) for pair in text.split())


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _signatures(**names: str) -> dict[str, str]:
    return {name: key.strip("_") for key, listed in names.items() for name in listed.split()}


def _greek() -> dict[str, str]:
    names = (
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
        "upsilon phi chi psi omega"
    )
    letters: dict[str, str] = {}
    for name in names.split():
        small = unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('mbda', 'mda')}")
        letters |= dict.fromkeys([name, f"var{name}", f"up{name}", f"text{name}"], small)
        letters[name.title()] = small.upper()
    return letters


RELATIONS = _table(
    "pm:± mp:∓ approx:≈ simeq:≃ le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ ll:≪ gg:≫ ne:≠ neq:≠ "
    "equiv:≡ in:∈ notin:∉ to:→ rightarrow:→ leftarrow:← gets:← Rightarrow:⇒ implies:⇒ iff:⇔ "
    "leftrightarrow:↔ longrightarrow:→ mapsto:↦ propto:∝ subset:⊂ subseteq:⊆ lesssim:≤ gtrsim:≥ "
    "lt:< gt:> mid:| coloneqq::= triangleq:≜"
)
SYMBOLS = {
    **_greek(),
    **_table(
        "times:× texttimes:× cdot:· textpm:± sim:∼ textasciitilde:~ texttildelow:~ textless:< "
        "textgreater:> textminus:− textendash:– textemdash:— uparrow:↑ downarrow:↓ Uparrow:↑ "
        "Downarrow:↓ textuparrow:↑ textdownarrow:↓ dagger:† dag:† ddagger:‡ ddag:‡ textdagger:† "
        "ast:* star:⋆ circ:∘ degree:° textdegree:° infty:∞ ldots:… dots:… cdots:… sum:∑ prod:∏ "
        "int:∫ partial:∂ nabla:∇ ell:ℓ forall:∀ exists:∃ cup:∪ cap:∩ land:∧ wedge:∧ lor:∨ vee:∨ "
        "neg:¬ odot:⊙ oplus:⊕ otimes:⊗ div:÷ setminus:∖ emptyset:∅ top:ᵀ perp:⊥ prime:′ sqrt:√ "
        "langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ lvert:| rvert:| vert:| Vert:‖ lVert:‖ "
        "rVert:‖ |:‖ textbar:| checkmark:✓ cmark:✓ Checkmark:✓ xmark:✗ XSolidBrush:✗ bullet:• "
        "textbullet:• S:§ P:¶ AA:Å aa:å ss:ß o:ø O:Ø l:ł L:Ł ae:æ i:i euro:€ pounds:£ copyright:© "
        "textbackslash:\\ backslash:\\ textunderscore:_ textpercent:% %:% &:& _:_ #:# $:$ {:{ }:} "
        "LaTeX:LaTeX TeX:TeX eg:e.g. ie:i.e. percent:% bmod:mod"
    ),
    **dict.fromkeys([",", "thinspace"], "\u202f"),
    **dict.fromkeys(" \n\r\t;:", " "),
    **dict.fromkeys(["quad", "qquad", "enspace", "hfill", "newline", "linebreak", "space"], " "),
    **dict.fromkeys(["and", "And", "AND"], ", "),
}
# siunitx's names, which mean this only inside a unit.
UNITS = _table(
    "second:s minute:min hour:h day:d meter:m metre:m gram:g kilogram:kg byte:B bit:bit hertz:Hz "
    "watt:W joule:J pascal:Pa kelvin:K celsius:°C degreeCelsius:°C angstrom:Å decibel:dB nano:n "
    "micro:µ milli:m centi:c kilo:k mega:M giga:G tera:T kibi:Ki mebi:Mi gibi:Gi per:/ squared:²"
)
SIGNS = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "~": " ", "&": " "}
ACCENTS = _table(
    "':\u0301 `:\u0300 ^:\u0302 \":\u0308 ~:\u0303 =:\u0304 .:\u0307 c:\u0327 v:\u030c H:\u030b "
    "u:\u0306 hat:\u0302 widehat:\u0302 bar:\u0304 tilde:\u0303 widetilde:\u0303 dot:\u0307"
)
DINGBATS = {"51": "✓", "52": "✓", "55": "✗", "56": "✗"}

# Arguments that are never printed. Any that follow these are ordinary text.
SILENT = _signatures(
    _="centering raggedright raggedleft noindent protect relax xspace left right big Big bigg Bigg "
    "bigl bigr Bigl Bigr displaystyle textstyle scriptstyle limits nonumber notag boldmath bf it "
    "rm sf tt em bfseries itshape tiny scriptsize footnotesize small normalsize large Large "
    "textbf textit textsc texttt textrm textsf textnormal emph underline uline overline text "
    "mathbf mathrm mathit mathsf mathtt mathcal mathbb mathscr mathfrak boldsymbol bm mbox hbox "
    "fbox boxed operatorname vec underbrace overbrace maketitle hline ! - / @ NoValue",
    o="toprule midrule bottomrule addlinespace makecell thead shortstack tablenum footnotemark "
    "hyperref printbibliography pagebreak",
    om="includegraphics documentclass cellcolor rowcolor columncolor color textcolor colorbox "
    "rotatebox todo marginpar captionsetup lstinputlisting bibitem addbibresource SetCell "
    "sout xout cancel bcancel xcancel deleted csvautotabular csvautobooktabular csvautolongtable "
    "pgfplotstabletypeset DTLdisplaydb verbatiminput includepdf includestandalone fpeval "
    "directlua Sexpr chdeleted DIFdel DIFdelFL pgfmathparse pgfkeysvalueof",
    m="vspace hspace phantom hphantom vphantom bibliography bibliographystyle cline hhline noalign "
    "pagestyle thispagestyle graphicspath hypersetup sisetup geometry setstretch linespread index "
    "nocite tag adjustbox lstset tikzset pgfplotsset usetikzlibrary newcounter stepcounter Xhline "
    "arrayrulecolor theoremstyle enlargethispage date lhead rhead chead icmltitlerunning setlist "
    "SetWatermarkText SetWatermarkScale SetWatermarkColor hypertarget hyperlink "
    "pagenumbering needspace newgeometry acmPrice acmDOI acmISBN Description SetRow SetTblrInner",
    mo="scalebox",
    mm="resizebox setlength addtolength setcounter addtocounter fontsize fcolorbox markboth "
    "numberwithin sbox settowidth settoheight IfStrEqCase IfEqCase",
    mmm="definecolor addcontentsline specialrule",
    ommm="rowcolors csvreader",
    omm="rule inputminted",
    moom="savebox",
    moo="raisebox",
    oo="makebox framebox",
    ooom="parbox",
    opm="cmidrule",
    momo="newtheorem",
)
SPACING = _names(
    "vskip hskip kern mkern tabcolsep arraycolsep baselineskip parskip parindent itemsep topsep "
    "extrarowheight aboverulesep belowrulesep abovecaptionskip belowcaptionskip looseness"
)
BOLD = _names("textbf mathbf boldsymbol bm pmb mathbfit symbf")
# Whether the rest of the group is bold.
WEIGHTS = dict.fromkeys(["bf", "bfseries", "boldmath"], True) | dict.fromkeys(
    ["mdseries", "normalfont", "unboldmath"], False
)
TEXT_IN_MATHS = _names("text textrm textbf textit textsc texttt mbox textnormal")
LENGTHS = _names("textwidth linewidth columnwidth textheight paperwidth hsize")
HEADINGS = {"part": 1, "chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3}
RUN_IN_HEADINGS = frozenset(["paragraph", "subparagraph"])
CREDITS = _names(
    "author authors affiliation affil address institute institution email thanks orcid acks "
    "icmlauthor icmlaffiliation icmlcorrespondingauthor IEEEauthorblockN IEEEauthorblockA"
)
REFERENCES = _names("ref eqref pageref autoref cref Cref nameref subref")
ALGORITHM_STEPS = _names(
    "state require ensure return for forall while if elsif else repeat until endfor endif endwhile "
    "function endfunction procedure endprocedure"
)
CONDITIONALS = _names(
    "if ifx ifnum ifdim ifdefined ifmmode ifcase ifodd ifpdf ifxetex ifluatex ifcsname"
)
LOADERS = _names(
    "csvautotabular csvautobooktabular csvautolongtable csvautobooklongtable csvreader csvloop "
    "pgfplotstabletypeset pgfplotstabletypesetfile DTLdisplaydb DTLdisplaylongdb DTLforeach "
    "DTLfetch verbatiminput VerbatimInput includepdf ExecuteMetaData "
    "lstinputlisting includestandalone inputminted csvautotabularcenter "
    "csvautobooktabularcenter pgfplotsretval"
)
CALCULATORS = _names(
    "fpeval pgfmathresult FPprint FPeval directlua py Sexpr foreach loop usebox pgfkeysvalueof "
    "IfStrEqCase IfEqCase"
)

# Environments, with the arguments that follow their \begin.
TABULARS = _signatures(
    o="tabular longtable longtable* supertabular xtabular tblr longtblr talltblr NiceTabular "
    "tabu array",
    mo="tabular* tabularx tabulary xltabular",
)
FLOATS = {
    **dict.fromkeys(["table", "sidewaystable", "wraptable"], "Table"),
    **dict.fromkeys(["figure", "sidewaysfigure", "wrapfigure"], "Figure"),
    "algorithm": "Algorithm",
}
PANELS = frozenset(["subtable", "subfigure", "minipage"])
ENVIRONMENT_ARGUMENTS = _signatures(
    ooom="minipage varwidth subtable subfigure",
    omom="wraptable wrapfigure",
    m="adjustbox multicols spacing alignat thebibliography",
    mm="adjustwidth list",
)
DISPLAYS = _names("equation align alignat gather multline eqnarray displaymath flalign")
INNER_MATHS = _names("cases aligned split gathered matrix pmatrix bmatrix math")
DRAWINGS = _names("tikzpicture picture pgfpicture overpic circuitikz thebibliography CCSXML lrbox")
CREDIT_ENVIRONMENTS = _names(
    "ack acks acknowledgments acknowledgements acknowledgment icmlauthorlist"
)
_STRUCTURAL = frozenset(
    [
        *_names("title caption label item cite citep citet abstract appendix multirow multicolumn"),
        *_names("input include footnote begin end par and And AND \\ def let document"),
        *SILENT,
        *HEADINGS,
        *RUN_IN_HEADINGS,
        *CREDITS,
        *REFERENCES,
        *TABULARS,
        *FLOATS,
        *DRAWINGS,
        *CREDIT_ENVIRONMENTS,
    ]
)


def is_structural(name: str) -> bool:
    return name in _STRUCTURAL

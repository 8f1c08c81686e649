// Finds consent banners, in any language.
(
  /** @param {StepKit} kit */
  function findConsent(kit) {
    /** @param {string} words separated by spaces; an underscore stands for a space */
    const anyOf = (words) => new RegExp(words.trim().split(/\s+/).join("|").replaceAll("_", " "), "iu");
    // Most languages borrow the English word.
    const cookies = anyOf(`cookie クッキー 쿠키 куки кукі колачић бисквитк çerez ciasteczk eväste süti kakor informasjonskapsl slapuk küpsis
      sīkdat sīkfail kolačić piškot galetes témoins traceurs vafrakök kuki คุกกี้ कुकी কুকি עוגיות كوكيز کوکی تعريف_الارتباط`);
    const privacy = anyOf(`consent gdpr dsgvo rgpd tracking_technolog privacy personal_data datenschutz einwilligung vie_privée confidentialit
      privacidad prywatno integritet 外部送信 個人情報 パーソナルデータ プライバシー 隐私 隱私 개인정보 конфиденциальн персональн`);
    const usesCookies = anyOf(`\\b(use[sd]?|using|sets?|stores?|places?)_(\\S+_){0,3}cookies cookies_(are_used|help|to_\\w+|on_this)
      cookie_(policy|settings|preferences|notice) analytics browsing (クッキー|cookie)[^。]{0,30}(使用|利用|使っ|使い|同意|収集)`);
    const decision = anyOf(`\\baccept \\bagree \\ballow got_it understand \\breject \\bdecline \\bdeny necessary 同意 承諾 承認 許可 了解 了承 拒否 受け入れ 接受 拒绝
      동의 수락 허용 akzept zustimm ablehn einverstanden acept aceit accett acconsent rifiut rechaz refuser akkoord akcept zgadzam godk godta hyväksy
      souhlas elfogad kabul принять принима соглас прийн αποδ`);
    const shopping = anyOf(`[$€£¥￥₩₹]\\s?\\d \\d\\s?[€円元원] \\d[.,]\\d\\d\\b basket \\bcart\\b checkout カート 買い物かご`);
    const englishOrJapanese = /\b(the|your|our|with|and|of|for|now|free|order|shop|buy|fresh|new)\b|[ぁ-ん]/i;
    const vendor = /cookie.?(banner|bar|consent|notice|law|bot|wall|popup|message)|consent|gdpr|onetrust|usercentrics|didomi|truste\b|sp_message|cmpbox|qc-cmp|iubenda|klaro|osano|termly/i;

    /** @param {Element} element */
    const isNamedSo = (element) => vendor.test(`${element.localName} ${["id", "class", "aria-label", "title"].map((name) => element.getAttribute(name))}`);

    /** @param {Part} part */
    function floats(part) {
      if (part.position === "sticky") return part.style.bottom !== "auto" || part.element.offsetWidth > innerWidth * 0.9;
      return part.position === "fixed" || (part.position === "absolute" && (Number(part.style.zIndex) >= 100 || part.element.matches("dialog, [role$=dialog]")));
    }

    /**
     * @param {Part} part
     * @param {Wording} words
     */
    function isBanner(part, { text, prose, controls, fields }) {
      const inside = kit.within(part);
      const decides = controls.some((label) => label.length < 50 && decision.test(label));
      // A fixed app shell, menu or form may mention privacy too.
      const isPage = fields > 0 || inside.some(({ element }) => element.matches("main, [role=main], body"));
      const isMenu = controls.length > 12 || inside.some(({ element }) => element.localName === "nav");
      if (isPage || (isMenu && !decides)) return false;
      const explains = usesCookies.test(text) || privacy.test(text);
      if (!floats(part)) return decides && cookies.test(prose) && text.length < 1500;
      const frames = inside.filter(({ element }) => element.localName === "iframe");
      if (isNamedSo(part.element) || frames.some(({ element }) => isNamedSo(element))) {
        return frames.length > 0 || (prose !== "" && (decides || explains || cookies.test(text) || part.letters < kit.parts()[0].letters / 2));
      }
      if (decides && explains) return prose.length >= 10;
      // A bakery sells cookies.
      if (!cookies.test(prose) || controls.length === 0 || shopping.test(text)) return false;
      return decides || explains || !englishOrJapanese.test(prose);
    }

    /** @type {Set<Part>} */
    const taken = new Set();
    for (const part of kit.parts()) {
      const candidate = floats(part) || (part.letters > 0 && part.letters < 1500 && isNamedSo(part.element));
      if (!candidate || part.letters > 20000 || part.element === document.body || kit.ancestors(part).some((above) => taken.has(above))) continue;
      const words = kit.wording(part);
      if (!isBanner(part, words)) continue;
      taken.add(part);
      kit.overlays.push({ element: part.element, kind: "consent", words });
    }
  }
);

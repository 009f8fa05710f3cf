ask-name = ما اسمك أيها المسافر؟
language = اللغة
begin = ابدأ
skip = تخطَّ
close = إغلاق
speaker = أورلا، حارسة المصابيح

greeting = [wave]هوو هوو![/wave] لقد تأخرت يا [name]{ $name }[/name]. لا أحد يعبر [url=pass]ممر الجمر[/url] بعد حلول الظلام دون ضوء.
ask-why = ولِمَ لا؟
ask-price = بيعيني فانوسًا
warning = تستيقظ [color=frost][shake]أشباح الصقيع[/shake][/color] عند غروب الشمس. إنها [size=140%][outline size=2 color=ember]جائعة دائمًا[/outline][/size]، ولا يبعدها إلا [url=oil]زيت النجوم[/url].
offer = ثمنه لك يا [name]{ $name }[/name] [color=gold]{ $price ->
        [one] قطعة واحدة
        [two] قطعتان
        [few] { $price } قطع
       *[other] { $price } قطعة
    }[/color] [img]coin[/img]، وهو مملوء من [url=oil]زيت النجوم[/url].
buy = سآخذه
refuse = إنه غالٍ جدًا
thanks = اختيار حكيم! أبقِه [color=gold][wave amp=2]متوهجًا[/wave][/color]، ولا تبتعد عن الطريق.
farewell = إذن أرجو أن تكون سريعًا. [size=75%]الذي قبلك لم يكن كذلك.[/size]
again = ابدأ من جديد

about-pass = ممر الجمر هو الطريق الوحيد عبر الجبال. سُمّي بذلك للون ثلجه عند الغسق.
about-oil = يُعصر زيت النجوم من أزهار تتفتح ليلًا، ولا تطفئ الريح شعلته أبدًا.

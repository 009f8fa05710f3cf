ask-name = What is your name, traveller?
language = Language
begin = Begin
skip = Skip
close = Close
speaker = Orla, keeper of the lamps

greeting = [wave]Hoo-hoo![/wave] You are out late, [name]{ $name }[/name]. Nobody crosses [url=pass]the Ember Pass[/url] after dark without a light.
ask-why = Why not?
ask-price = Sell me a lantern
warning = The [color=frost][shake]frost wraiths[/shake][/color] wake when the sun goes down. They are [size=140%][outline size=2 color=ember]always hungry[/outline][/size], and only [url=oil]star oil[/url] keeps them away.
offer = For you, [name]{ $name }[/name], it is [color=gold]{ $price ->
        [one] one coin
       *[other] { $price } coins
    }[/color] [img]coin[/img], and it comes full of [url=oil]star oil[/url].
buy = I will take it
refuse = Too dear
thanks = A wise choice! Keep it [color=gold][wave amp=2]burning bright[/wave][/color], and stay on the path.
farewell = Then I hope that you run fast. [size=75%]The last one did not.[/size]
again = Start again

about-pass = The Ember Pass is the only road over the mountains. It is named for the colour of its snow at dusk.
about-oil = Star oil is pressed from flowers that open at night. Its flame is never blown out.

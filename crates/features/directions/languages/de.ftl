### Deutsch. `en.ftl` explains each message.

way-into = { $way ->
    [crossing] den Überweg
    [pavement] den Gehweg
    [path] den Weg
    [cycleway] den Radweg
    [steps] die Treppe
    [escalator] die Rolltreppe
    [platform] den Bahnsteig
    [mountain] den Bergweg
    [track] den Feldweg
    [service] die Zufahrt
   *[named] { $road }
}
way = { $way ->
    [crossing] dem Überweg
    [pavement] dem Gehweg
    [path] dem Weg
    [cycleway] dem Radweg
    [steps] der Treppe
    [escalator] der Rolltreppe
    [platform] dem Bahnsteig
    [mountain] dem Bergweg
    [track] dem Feldweg
    [service] der Zufahrt
   *[named] { $road }
}
on = auf { way }
onto = auf { way-into }
stay-on = und auf { way } bleiben
towards = Richtung { $places }
ring = { $ring ->
    [unnamed] Kreisverkehr
   *[named] Kreisverkehr ({ $name })
}
ring-word = kreisverkehr

side = { $side ->
    [left] links
    [right] rechts
   *[straight] geradeaus
}
depart = nach { $compass ->
   *[n] Norden
    [ne] Nordosten
    [e] Osten
    [se] Südosten
    [s] Süden
    [sw] Südwesten
    [w] Westen
    [nw] Nordwesten
} starten{ $on }
arrive = Ankunft{ $on }
arrive-via = Ankunft am Zwischenziel { $via }{ $on }
continue-on = weiter{ $on }
continue-onto = weiter{ $onto }
go-straight = geradeaus weiter{ $onto }
bear = leicht { side } abbiegen{ $onto }
turn = { side } abbiegen{ $onto }
turn-sharp = scharf { side } abbiegen{ $onto }
turn-at-end = am Ende der Straße { side } abbiegen{ $onto }
u-turn = wenden{ $on }
sidestep = { $side ->
    [left] erst links, dann rechts abbiegen{ $onto }
   *[right] erst rechts, dann links abbiegen{ $onto }
}
fork = { $side ->
    [straight] in der Mitte halten{ $onto }
   *[other] { side } halten{ $onto }
}
merge = nach { side } einfädeln{ $onto }
on-ramp = { side } die Auffahrt nehmen{ $onto }
off-ramp = { side } die Ausfahrt nehmen{ $onto }
off-ramp-known = { side } die Ausfahrt { $junction } nehmen{ $onto }
ring-through = im { ring } die { $exit }. Ausfahrt nehmen{ $onto }
ring-through-on-foot = am { ring } nach { side } gehen und die { $exit }. Abzweigung nehmen{ $onto }
ring-enter = in den { ring } einfahren
ring-enter-on-foot = am { ring } nach { side } gehen
ring-leave = den { ring } an der { $exit }. Ausfahrt verlassen{ $onto }
take-stairs = die { $stairs ->
    [escalator] Rolltreppe
   *[steps] Treppe
} { $slope ->
    [up] nach oben nehmen
    [down] nach unten nehmen
   *[unknown] nehmen
}
take-stairs-then = { take-stairs }, dann weiter{ $on }
take-ferry = die Fähre nehmen{ $line }
take-train = den Autozug nehmen{ $line }

leave-ferry = die Fähre verlassen, dann { $action }
leave-train = den Zug verlassen, dann { $action }
push = { $action }, das Rad schieben
push-briefly = { $action }, das Rad die ersten Meter schieben
ride = { $action }, wieder aufsteigen
wait = { $action }, nach etwa { $wait } Wartezeit
bridge = { $action }, dann { $bridge } überqueren
bridge-unnamed = { $action }, dann die Brücke überqueren
stairs = { $action }, dann { take-stairs }
along = { $action }, auf einem { $ground ->
    [mountain] Bergweg
    [track] Feldweg
   *[path] Pfad
}
lift = den Aufzug nehmen, dann { $action }
lift-to = den Aufzug zur Ebene { $level } nehmen, dann { $action }
at-junction = an der Kreuzung { $junction } { $action }
signed-name = { $action }, der Route { $route } folgend
signed-number = { $action }, der Route { $route } folgend
lanes = { $action }, dazu die { $count ->
    [one] { lanes-place } Spur
   *[other] { $count } { lanes-place }n Spuren
} benutzen
lanes-place = { $lanes ->
    [left] linke
    [right] rechte
   *[middle] mittlere
}
goal-side = { $action }; das Ziel liegt { side }
via-side = { $action }; es liegt { side }

sheet-arrive = Ankunft
sheet-depart = Abfahrt
sheet-stop = Stopp
sheet-window = Zeitfenster
sheet-handling = Ab- und Zuladung
sheet-load = An Bord
sheet-travel = Fahrt
sheet-left-out = Nicht eingeplant
sheet-driving = Fahrt
sheet-waiting = Warten
sheet-resting = Pause
sheet-start = Start
sheet-end = Ende
sheet-break = Pause, { $length }
sheet-wait = { $length } warten
sheet-stops = Stopps: { $served }
sheet-idle = Nicht benötigt: { $vehicles }
sheet-totals = Stopps: { $served }. Nicht eingeplant: { $left }. Fahrzeuge: { $vehicles }. { $distance }, { $duration } Fahrzeit

decimal-mark = ,
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

by = { $profile ->
    [car] mit dem Auto
    [bike] mit dem Rad
    [foot] zu Fuß
    [truck] mit dem Lkw
    [wheelchair] im Rollstuhl
    [racing] mit dem Rennrad
    [gravel] mit dem Gravelbike
    [mtb] mit dem Mountainbike
    [hike] als Wanderung
   *[other] mit dem Profil { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] Start
    [via] über
    [goal] Ziel
    [time] Zeit
    [climb] Höhe
    [ferry] Fähre
    [toll] Maut
    [surface] Belag
    [kinds] Wege
    [signed] Routen
   *[roads] Wege
}
stop = { $place } auf { $road }, { $away } vom angegebenen Ort
stop-unnamed = { $place } auf einer Straße ohne Namen, { $away } vom angegebenen Ort
travel = { $distance } folgen ({ $duration })
climb = { $up } bergauf, { $down } bergab
times = ab { $depart }, an { $arrive }
traffic-free = bei freien Straßen
traffic-typical = bei üblichem Verkehr
traffic-learnt = mit den Geschwindigkeiten aus { $file }
alternative = Alternative { $number }
alternative-by = Alternative { $number }, über { $road }
credit = Kartendaten

spoken = { $unit ->
    [kilometres] { $count ->
        [1] einen Kilometer
       *[other] { $figure } Kilometer
    }
    [miles] { $count ->
        [1] eine Meile
       *[other] { $figure } Meilen
    }
    [feet] { $figure } Fuß
   *[metres] { $figure } Meter
}
spoken-dative = { $unit ->
    [kilometres] { $count ->
        [1] einem Kilometer
       *[other] { $figure } Kilometern
    }
    [miles] { $count ->
        [1] einer Meile
       *[other] { $figure } Meilen
    }
    [feet] { $figure } Fuß
   *[metres] { $figure } Metern
}
voice-in = in { spoken-dative } { $action }
voice-then = dann { $action }
voice-continue = dem Verlauf { spoken } folgen
will-arrive = Ankunft am Ziel
will-arrive-via = Ankunft am Zwischenziel { $via }
arrived = Sie haben Ihr Ziel erreicht
arrived-via = Sie haben das Zwischenziel { $via } erreicht
exit-word = Ausfahrt
